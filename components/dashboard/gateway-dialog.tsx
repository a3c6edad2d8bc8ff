import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { messageOf } from '../../lib/core/base/errors';
import { assertGatewayCanRead, type Gateway, gatewayError, SCRAPER_API } from '../../lib/core/model/gateway';
import type { SavedRecipe } from '../../lib/core/model/records';
import { db } from '../../lib/data/store/database';
import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';
import { Checkbox, ErrorMessage } from '../shared/controls/form-controls';

export function GatewayDialog({ saved, onClose }: { saved: SavedRecipe; onClose(): void }) {
  const [gateway, setGateway] = useState<Gateway>({ template: SCRAPER_API, key: '' });
  const [isOn, setOn] = useState(!!saved.viaGateway);
  const [error, setError] = useState<string>();
  useEffect(() => void db.settings.get('gateway').then((stored) => stored && setGateway(stored)), []);

  useEffect(() => setError(undefined), [gateway, isOn]);

  async function save() {
    const typed = { template: gateway.template.trim(), key: gateway.key.trim() };
    if (isOn) {
      const invalidReason = gatewayError(typed);
      if (invalidReason) throw new Error(invalidReason);
      assertGatewayCanRead(saved.recipe);
      if (!(await browser.permissions.request({ origins: [`*://${new URL(typed.template).hostname}/*`] })))
        throw new Error('Nothing was saved: Gleaner needs your permission for the gateway’s site.');
    }
    await db.settings.put(typed, 'gateway');
    await db.recipes.update(saved.id, { viaGateway: isOn });
    onClose();
  }

  const field = (name: keyof Gateway, label: string, type: 'text' | 'password') => (
    <label class="stack">
      {label}
      <input
        type={type as 'text'}
        class="code"
        autocomplete="off"
        spellcheck={false}
        value={gateway[name]}
        onInput={({ currentTarget }) => setGateway({ ...gateway, [name]: currentTarget.value })}
      />
    </label>
  );
  const actions = (
    <Button variant="primary" onClick={() => save().catch((error) => setError(messageOf(error)))}>
      Save
    </Button>
  );
  return (
    <Dialog title="Gateway" actions={actions} onClose={onClose}>
      <p class="soft">
        A service such as ScraperAPI fetches pages for you, without your login, and usually charges for each. Its
        address and key are the same for all recipes, and stay on this computer.
      </p>
      <Checkbox on={isOn} onChange={setOn}>
        Fetch this recipe’s pages through it
      </Checkbox>
      {field('template', 'Address of the gateway', 'text')}
      {field('key', 'Key', 'password')}
      <ErrorMessage text={error} />
    </Dialog>
  );
}

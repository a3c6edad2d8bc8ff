import { browser } from 'wxt/browser';
import { formatTime } from '../../../lib/core/base/text';
import type { Run } from '../../../lib/core/model/records';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { whyStopped } from '../../../lib/data/report/why-stopped';
import { Button } from '../controls/button';
import { runWithPermission } from './run-commands';

/** Why a run is not moving, and what the person can do about it. */
export function RunStatusNotice({ run, recipe }: { run: Run; recipe: Recipe }) {
  const { id, state, pause, waiting, unseenTab } = run;
  if (state === 'running' && unseenTab !== undefined) {
    return (
      <div class="why caution">
        <p>Waiting: this page may load more only while it can be seen.</p>
        <div class="row">
          <Button onClick={() => showTab(unseenTab)}>Show window</Button>
        </div>
      </div>
    );
  }
  if (state === 'running') {
    if (!waiting || waiting.until < Date.now()) return null;
    return (
      <p class="why">
        {waiting.host} asked for a break. Waiting until {formatTime(waiting.until)}.
      </p>
    );
  }
  if (state !== 'paused' || !pause) {
    const why = whyStopped(run, recipe);
    return why ? <p class={state === 'finished' ? 'why soft' : 'why'}>{why}</p> : null;
  }
  return (
    <div class="why caution">
      <p>
        {pause.message} {pause.kind === 'offline' && 'The run goes on by itself when the connection is back.'}
      </p>
      {pause.kind === 'wall' && (
        <div class="row wrap">
          <Button variant="link" title={pause.url} onClick={() => browser.tabs.create({ url: pause.url })}>
            Open the page
          </Button>
          <Button
            variant="link"
            title="Count them as failed, and go on"
            onClick={() => runWithPermission({ runId: id, way: 'skipWalls' }, recipe)}
          >
            Skip such pages
          </Button>
        </div>
      )}
    </div>
  );
}

async function showTab(id: number): Promise<void> {
  const tab = await browser.tabs.update(id, { active: true });
  if (tab) await browser.windows.update(tab.windowId, { focused: true });
}

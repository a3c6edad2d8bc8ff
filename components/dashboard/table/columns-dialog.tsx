import type { Run } from '../../../lib/core/model/records';
import { db } from '../../../lib/data/store/database';
import { PLACES, withPlace } from '../../../lib/runtime/panel/column-setup';
import { Check } from '../../shared/controls/check';
import { Dialog } from '../../shared/controls/dialog';
import { attempt } from '../../shared/controls/toast';
import { useLive } from '../../shared/controls/use-live';
import { applyRules } from './rules';

interface Props {
  run: Run;
  hidden: string[];
  onHidden(hidden: string[]): void;
  onClose(): void;
}

export function ColumnsDialog({ run, hidden, onHidden, onClose }: Props) {
  const { derived = [] } = useLive(() => db.runRecipes.get(run.id), [run.id])?.recipe ?? {};
  const { columns } = run.table;
  const show = (name: string, on: boolean) =>
    onHidden(on || hidden.length + 1 === columns.length ? hidden.filter((each) => each !== name) : [...hidden, name]);
  return (
    <Dialog title="Columns" closing="Close" onClose={onClose}>
      <fieldset class="column-choice">
        <legend>Show</legend>
        {columns.map((name) => (
          <Check key={name} on={!hidden.includes(name)} onChange={(on) => show(name, on)}>
            <span class="clip">{name}</span>
          </Check>
        ))}
      </fieldset>
      <fieldset class="column-choice">
        <legend>Add to the table</legend>
        {Object.entries(PLACES).map(([from, name]) => (
          <Check
            key={from}
            on={derived.some((each) => each.from === from)}
            onChange={(on) => attempt(() => applyRules(run, (old) => withPlace(old, from, on)))}
          >
            Each row’s {name}
          </Check>
        ))}
      </fieldset>
    </Dialog>
  );
}

import type { Run } from '../../../lib/core/model/records';
import { db } from '../../../lib/data/store/database';
import { POSITION_COLUMN_LABELS, withPositionColumn } from '../../../lib/runtime/panel/column-setup';
import { Dialog } from '../../shared/controls/dialog';
import { Checkbox } from '../../shared/controls/form-controls';
import { runWithErrorToast } from '../../shared/controls/toast';
import { useLiveQuery } from '../../shared/controls/use-live-query';
import { applyColumnRules } from './column-actions';

interface Props {
  run: Run;
  hidden: string[];
  onHidden(hidden: string[]): void;
  onClose(): void;
}

export function ColumnsDialog({ run, hidden, onHidden, onClose }: Props) {
  const { derived = [] } = useLiveQuery(() => db.runRecipes.get(run.id), [run.id])?.recipe ?? {};
  const { columns } = run.table;
  const show = (name: string, on: boolean) =>
    onHidden(on || hidden.length + 1 === columns.length ? hidden.filter((each) => each !== name) : [...hidden, name]);
  return (
    <Dialog title="Columns" closeLabel="Close" onClose={onClose}>
      <fieldset class="column-choice">
        <legend>Show</legend>
        {columns.map((name) => (
          <Checkbox key={name} on={!hidden.includes(name)} onChange={(on) => show(name, on)}>
            <span class="clip">{name}</span>
          </Checkbox>
        ))}
      </fieldset>
      <fieldset class="column-choice">
        <legend>Add to the table</legend>
        {Object.entries(POSITION_COLUMN_LABELS).map(([from, name]) => (
          <Checkbox
            key={from}
            on={derived.some((each) => each.from === from)}
            onChange={(on) =>
              runWithErrorToast(() => applyColumnRules(run, (old) => withPositionColumn(old, from, on)))
            }
          >
            Each row’s {name}
          </Checkbox>
        ))}
      </fieldset>
    </Dialog>
  );
}

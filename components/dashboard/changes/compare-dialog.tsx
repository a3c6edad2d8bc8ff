import { useState } from 'preact/hooks';
import type { Run } from '../../../lib/core/model/records';
import { ownColumns } from '../../../lib/core/model/row';
import { ADDRESS_KEY_COLUMNS } from '../../../lib/core/recipe/field';
import { describeKey } from '../../../lib/data/compare/change-labels';
import { changeColumnRules } from '../../../lib/data/store/column-rules';
import { Button } from '../../shared/controls/button';
import { Dialog } from '../../shared/controls/dialog';
import { Checkbox } from '../../shared/controls/form-controls';

interface Props {
  run: Run;
  chosen: { key: string[]; watched: string[] };
  onClose(): void;
}

export function CompareDialog({ run, chosen, onClose }: Props) {
  const [{ key, watched }, setChosen] = useState(chosen);
  const columns = ownColumns(run.table.columns);
  const toggled = (names: string[], name: string, on: boolean) =>
    on ? [...names, name] : names.filter((each) => each !== name);
  const others = columns.filter((name) => !key.includes(name));
  const compare = others.filter((name) => watched.includes(name));
  const save = () =>
    changeColumnRules(run.id, (recipe) => ({
      ...recipe,
      key,
      compare: compare.length < others.length ? compare : undefined,
    })).then(onClose);
  const actions = (
    <Button variant="primary" disabled={!key.length} onClick={save}>
      Save
    </Button>
  );
  return (
    <Dialog title="What to compare" actions={actions} onClose={onClose}>
      <div class="compare">
        <fieldset>
          <legend>A row is the same one if it has the same</legend>
          {[...columns, ...ADDRESS_KEY_COLUMNS].map((name) => (
            <Checkbox
              key={name}
              on={key.includes(name)}
              onChange={(on) => setChosen({ key: toggled(key, name, on), watched: toggled(watched, name, !on) })}
            >
              {describeKey([name])}
            </Checkbox>
          ))}
        </fieldset>
        <fieldset>
          <legend>Changes count in</legend>
          {others.map((name) => (
            <Checkbox
              key={name}
              on={watched.includes(name)}
              onChange={(on) => setChosen({ key, watched: toggled(watched, name, on) })}
            >
              {name}
            </Checkbox>
          ))}
        </fieldset>
      </div>
    </Dialog>
  );
}

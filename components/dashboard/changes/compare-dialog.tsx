import { useState } from 'preact/hooks';
import type { Run } from '../../../lib/core/model/records';
import { ownColumns } from '../../../lib/core/model/row';
import { KEY_PLACES } from '../../../lib/core/recipe/field';
import { keyWords } from '../../../lib/data/compare/tally';
import { changeRules } from '../../../lib/data/store/run-rules';
import { Button } from '../../shared/controls/button';
import { Check } from '../../shared/controls/check';
import { Dialog } from '../../shared/controls/dialog';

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
    changeRules(run.id, (recipe) => ({
      ...recipe,
      key,
      compare: compare.length < others.length ? compare : undefined,
    })).then(onClose);
  const actions = (
    <Button look="primary" disabled={!key.length} onClick={save}>
      Save
    </Button>
  );
  return (
    <Dialog title="What to compare" actions={actions} onClose={onClose}>
      <div class="compare">
        <fieldset>
          <legend>A row is the same one if it has the same</legend>
          {[...columns, ...KEY_PLACES].map((name) => (
            <Check
              key={name}
              on={key.includes(name)}
              onChange={(on) => setChosen({ key: toggled(key, name, on), watched: toggled(watched, name, !on) })}
            >
              {keyWords([name])}
            </Check>
          ))}
        </fieldset>
        <fieldset>
          <legend>Changes count in</legend>
          {others.map((name) => (
            <Check
              key={name}
              on={watched.includes(name)}
              onChange={(on) => setChosen({ key, watched: toggled(watched, name, on) })}
            >
              {name}
            </Check>
          ))}
        </fieldset>
      </div>
    </Dialog>
  );
}

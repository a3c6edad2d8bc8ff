import { useRef, useState } from 'preact/hooks';
import { cellText } from '../../../lib/core/model/row';
import type { Derived, Recipe, Rules } from '../../../lib/core/recipe/schema';
import { columnsOf } from '../../../lib/core/recipe/scopes';
import type { Derivation } from '../../../lib/engine/rows/derive';
import { columnNamed } from '../../../lib/engine/rows/layout';
import { firstOriginals } from '../../../lib/engine/rows/table';
import { columnFaults, stepFault } from '../../../lib/recipe-io/validate/check-columns';
import { type Example, examplesOf } from '../../../lib/runtime/panel/before-after';
import { type ColumnSetup, offersFor, partColumns, setupOf, withSetup } from '../../../lib/runtime/panel/column-setup';
import { Button } from '../controls/button';
import { Check } from '../controls/check';
import { Dialog } from '../controls/dialog';
import { Fault } from '../controls/fault';
import { useResult } from '../controls/use-result';
import './clean.css';
import { Examples } from './examples';
import { FilterForm } from './filter-form';
import { StepList } from './step-list';
import { TypeChoice } from './type-choice';

interface Props {
  recipe: Recipe;
  name: string;
  /** Where the column's original values come from. */
  derivation(): Derivation | Promise<Derivation>;
  /** Values further down that did not convert. */
  odd?: string[];
  onApply(setup: ColumnSetup): unknown;
  onClose(): void;
}

const stepOf = ({ clean }: Derived) => clean?.[0]?.do;

/** What is done with a column after it is read, with what that makes of its values. */
export function CleanDialog({ recipe, name, derivation, odd, onApply, onClose }: Props) {
  const { from } = columnNamed(recipe, name);
  const [setup, setSetup] = useState(() => setupOf(recipe, name));
  const { rules, made, filters } = setup;
  const { value: rows } = useResult(async () => firstOriginals(await derivation()), []);
  // The last examples stay until the next are there.
  const examples = useRef<{ all: Example[]; names: string[] }>({ all: [], names: [] });
  const { value: latest } = useResult(
    async () =>
      rows && {
        all: await examplesOf(rows, from, [rules, ...made], rules.clean ? [] : odd),
        names: made.map((each) => each.name),
      },
    [rows, rules, made],
  );
  examples.current = latest ?? examples.current;

  const change = (part: Partial<ColumnSetup>) => setSetup({ ...setup, ...part });
  const changeRules = (part: Rules) => change({ rules: { ...rules, ...part } });
  const texts = [...(rows ?? []).map(({ cells }) => cellText(cells.get(from)?.value)), ...(odd ?? [])];
  const taken = columnsOf(withSetup(recipe, name, { ...setup, made: [] }));
  const splitAt = made.find((each) => stepOf(each) === 'part')?.clean?.[0]?.text ?? '';
  const replaceMade = (kinds: unknown[], added: Derived[]) =>
    change({ made: [...made.filter((each) => !kinds.includes(stepOf(each))), ...added] });
  const isTyping = rules.clean?.some((step) => stepFault(step) || step.pattern === '');
  const [fault] = isTyping ? [] : columnFaults(withSetup(recipe, name, setup));

  const actions = (
    <Button look="primary" disabled={isTyping || !!fault} onClick={async () => [await onApply(setup), onClose()]}>
      Apply
    </Button>
  );
  return (
    <Dialog title={`Clean “${name}”`} actions={actions} onClose={onClose}>
      <div class="clean stack">
        <Examples examples={examples.current.all} names={examples.current.names} />
        <StepList steps={rules.clean ?? []} onChange={(clean) => changeRules({ clean })} />
        <TypeChoice rules={rules} onChange={changeRules} />
        {from === name && (
          <fieldset class="row wrap">
            <legend>Make more columns of it</legend>
            {Object.entries(offersFor(name, setup, texts, taken)).map(([says, columns]) => {
              const kinds = columns.map(stepOf);
              return (
                <Check
                  key={says}
                  on={made.some((each) => kinds.includes(stepOf(each)))}
                  onChange={(on) => replaceMade(kinds, on ? columns : [])}
                >
                  {says}
                </Check>
              );
            })}
            <label class="row">
              Split at
              <input
                type="text"
                class="short"
                placeholder="such as ,"
                value={splitAt}
                onInput={({ currentTarget }) =>
                  replaceMade(['part'], partColumns(name, currentTarget.value, texts, taken))
                }
              />
            </label>
          </fieldset>
        )}
        <fieldset class="stack">
          <legend>Rows</legend>
          <FilterForm
            label="Keep rows where it"
            column={name}
            filter={filters[0]}
            onChange={(filter) => change({ filters: [...(filter ? [filter] : []), ...filters.slice(1)] })}
          />
          <div class="row wrap checks">
            <Check on={setup.isUnique} onChange={(isUnique) => change({ isUnique })}>
              Remove duplicates by{' '}
              {['it', ...(recipe.unique ?? []).filter((each) => each !== name).map((each) => `“${each}”`)].join(
                ' and ',
              )}
            </Check>
            <Check on={!!rules.required} onChange={(on) => changeRules({ required: on || undefined })}>
              Flag rows without it
            </Check>
          </div>
        </fieldset>
        <Fault text={fault && `This ${fault.cause}.`} />
      </div>
    </Dialog>
  );
}

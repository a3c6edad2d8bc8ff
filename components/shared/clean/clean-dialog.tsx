import { useRef, useState } from 'preact/hooks';
import { cellText } from '../../../lib/core/model/row';
import type { ColumnRules, DerivedColumn, Recipe } from '../../../lib/core/recipe/schema';
import { columnsOf } from '../../../lib/core/recipe/scopes';
import type { Derivation } from '../../../lib/engine/rows/derive';
import { firstOriginals } from '../../../lib/engine/rows/table';
import { tableColumnNamed } from '../../../lib/engine/rows/table-column';
import { cleaningStepError, columnErrors } from '../../../lib/recipe-io/validate/check-columns';
import { type CleaningExample, cleaningExamples } from '../../../lib/runtime/panel/cleaning-examples';
import {
  type ColumnSetup,
  columnSetupOf,
  splitColumns,
  suggestDerivedColumns,
  withColumnSetup,
} from '../../../lib/runtime/panel/column-setup';
import { Button } from '../controls/button';
import { Checkbox } from '../controls/checkbox';
import { Dialog } from '../controls/dialog';
import { ErrorMessage } from '../controls/error-message';
import { useAsync } from '../controls/use-async';
import './clean.css';
import { CleaningSteps } from './cleaning-steps';
import { ExampleTable } from './example-table';
import { FilterForm } from './filter-form';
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

const stepOf = ({ clean }: DerivedColumn) => clean?.[0]?.do;

/** What is done with a column after it is read, with what that makes of its values. */
export function CleanDialog({ recipe, name, derivation, odd, onApply, onClose }: Props) {
  const { from } = tableColumnNamed(recipe, name);
  const [setup, setSetup] = useState(() => columnSetupOf(recipe, name));
  const { rules, derived: made, filters } = setup;
  const { value: rows } = useAsync(async () => firstOriginals(await derivation()), []);
  // The last examples stay until the next are there.
  const examples = useRef<{ all: CleaningExample[]; names: string[] }>({ all: [], names: [] });
  const { value: latest } = useAsync(
    async () =>
      rows && {
        all: await cleaningExamples(rows, from, [rules, ...made], rules.clean ? [] : odd),
        names: made.map((each) => each.name),
      },
    [rows, rules, made],
  );
  examples.current = latest ?? examples.current;

  const change = (part: Partial<ColumnSetup>) => setSetup({ ...setup, ...part });
  const changeRules = (part: ColumnRules) => change({ rules: { ...rules, ...part } });
  const texts = [...(rows ?? []).map(({ cells }) => cellText(cells.get(from)?.value)), ...(odd ?? [])];
  const taken = columnsOf(withColumnSetup(recipe, name, { ...setup, derived: [] }));
  const splitAt = made.find((each) => stepOf(each) === 'part')?.clean?.[0]?.text ?? '';
  const replaceMade = (kinds: unknown[], added: DerivedColumn[]) =>
    change({ derived: [...made.filter((each) => !kinds.includes(stepOf(each))), ...added] });
  const isTyping = rules.clean?.some((step) => cleaningStepError(step) || step.pattern === '');
  const [fault] = isTyping ? [] : columnErrors(withColumnSetup(recipe, name, setup));

  const actions = (
    <Button variant="primary" disabled={isTyping || !!fault} onClick={async () => [await onApply(setup), onClose()]}>
      Apply
    </Button>
  );
  return (
    <Dialog title={`Clean “${name}”`} actions={actions} onClose={onClose}>
      <div class="clean stack">
        <ExampleTable examples={examples.current.all} names={examples.current.names} />
        <CleaningSteps steps={rules.clean ?? []} onChange={(clean) => changeRules({ clean })} />
        <TypeChoice rules={rules} onChange={changeRules} />
        {from === name && (
          <fieldset class="row wrap">
            <legend>Make more columns of it</legend>
            {Object.entries(suggestDerivedColumns(name, setup, texts, taken)).map(([says, columns]) => {
              const kinds = columns.map(stepOf);
              return (
                <Checkbox
                  key={says}
                  on={made.some((each) => kinds.includes(stepOf(each)))}
                  onChange={(on) => replaceMade(kinds, on ? columns : [])}
                >
                  {says}
                </Checkbox>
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
                  replaceMade(['part'], splitColumns(name, currentTarget.value, texts, taken))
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
            <Checkbox on={setup.isUnique} onChange={(isUnique) => change({ isUnique })}>
              Remove duplicates by{' '}
              {['it', ...(recipe.unique ?? []).filter((each) => each !== name).map((each) => `“${each}”`)].join(
                ' and ',
              )}
            </Checkbox>
            <Checkbox on={!!rules.required} onChange={(on) => changeRules({ required: on || undefined })}>
              Flag rows without it
            </Checkbox>
          </div>
        </fieldset>
        <ErrorMessage text={fault && `This ${fault.cause}.`} />
      </div>
    </Dialog>
  );
}

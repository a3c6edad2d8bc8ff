import { Crosshair, Trash2, X } from 'lucide-preact';
import { selectorOf } from '../../lib/core/recipe/field';
import { readsAs } from '../../lib/core/recipe/read';
import type { Field, List } from '../../lib/core/recipe/schema';
import { scopesIn } from '../../lib/core/recipe/scopes';
import { tableColumnNamed } from '../../lib/engine/rows/table-column';
import { selectorError } from '../../lib/page/select/select';
import {
  changeColumn,
  changeListSelector,
  moveColumn,
  renameColumn,
  withoutColumn,
} from '../../lib/recipe-io/edit/changes';
import { fillCountOf, pairLabelsIn } from '../../lib/runtime/panel/fill-count';
import { goToPageType } from '../../lib/runtime/panel/open-tree-view';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import type { ReadOption } from '../../lib/runtime/rpc/picker-protocol';
import { CleanButton } from '../shared/clean/clean-button';
import { Button } from '../shared/controls/button';
import { MoveButtons } from '../shared/controls/column-tools';
import { Checkbox } from '../shared/controls/form-controls';
import { TextField } from '../shared/controls/text-field';
import { LabelChoice } from './label-choice';

const READ_NAMES: Record<string, string> = {
  text: 'Text',
  'full-text': 'Text',
  'all-text': 'Text',
  'raw-text': 'Text',
  group: 'Group',
  'image:src': 'Image',
  price: 'Price',
  'current-price': 'Price',
  'old-price': 'Old price',
  rating: 'Rating',
  availability: 'Availability',
  sku: 'Product code',
  link: 'Link',
  image: 'Image',
  html: 'HTML',
  value: 'Value',
  'contact:phone': 'Phone',
  'contact:mobile': 'Mobile',
  'contact:fax': 'Fax',
  'contact:email': 'E-mail',
  'contact:website': 'Website',
  'contact:address': 'Address',
  article: 'Article',
  cell: 'Text',
  post: 'Text',
  'post:own': 'Text',
  count: 'Count',
  heading: 'Text',
  plain: 'Text',
};

export function ColumnEditor({ builder, name }: { builder: PanelBuilder; name: string }) {
  const [recipe, columns, type] = [builder.shownRecipe.value, builder.columns.value, builder.editor.type.value];
  const at = columns.indexOf(name);
  const homes = Object.entries(recipe.pages).flatMap(([pageType, page]) =>
    [...scopesIn(page)].flatMap(({ scope }) =>
      (scope.fields ?? []).filter((each) => each.name === name).map((field) => ({ pageType, scope, field })),
    ),
  );
  const home = homes.findLast(({ pageType }) => pageType === type) ?? homes[0];
  const { from, filesOf } = tableColumnNamed(recipe, name);
  const source = filesOf
    ? `It names the saved files of “${filesOf}”.`
    : from !== name
      ? from === '_blank'
        ? 'It stays empty, and keeps its place for a spreadsheet.'
        : from.startsWith('_')
          ? 'It says where the row stood.'
          : `It is made of “${from}”.`
      : 'It comes with the start addresses.';
  if (!home && from === name && !filesOf && !recipe.start.carry?.columns.includes(name)) return null;
  const isHere = home?.pageType === type;

  function rename(to: string) {
    // A click on the page ends the typing too, and may already have chosen another column.
    const stays = builder.activeColumn.value === name;
    builder.change((old) => renameColumn(old, name, to), `Renamed “${name}” to “${to}”.`);
    if (stays) builder.selectColumn(to);
  }

  const move = (to: number) => builder.change((old) => moveColumn(old, name, to));
  return (
    <section class="column card stack" aria-label={`Column ${name}`}>
      <div class="row tools">
        <TextField label="Column name" value={name} onCommit={rename} />
        {!filesOf && home?.field.read !== 'pairs' && (
          <CleanButton
            recipe={recipe}
            name={name}
            derivation={builder.editor.preview.value.derivation}
            onChange={(change) => builder.change(change)}
          />
        )}
        <MoveButtons at={at} of={columns.length} onMove={move} />
        <Button
          variant="quiet"
          icon={Crosshair}
          title="Pick again"
          disabled={!isHere}
          pressed={builder.mode.value.at === 'repick'}
          onClick={() => builder.setMode({ at: 'repick', name })}
        />
        <Button
          variant="quiet"
          icon={Trash2}
          title={home?.field.read === 'pairs' ? 'Remove all these columns' : 'Remove column'}
          onClick={() => builder.change((old) => withoutColumn(old, name), `Removed “${name}”.`)}
        />
        <Button variant="quiet" icon={X} title="Close" onClick={() => builder.selectColumn(undefined)} />
      </div>
      {!home ? (
        <p class="soft">{source}</p>
      ) : isHere ? (
        <Source
          builder={builder}
          field={home.field}
          list={'selector' in home.scope ? (home.scope as List) : undefined}
        />
      ) : (
        <p class="row wrap">
          <span class="soft">It comes from the “{home.pageType}” page.</span>
          <Button variant="link" onClick={() => goToPageType(builder, home.pageType)}>
            Go there
          </Button>
        </p>
      )}
    </section>
  );
}

/** Where on this page the column's values come from, and how they are read. */
function Source({ builder, field, list }: { builder: PanelBuilder; field: Field; list?: List }) {
  const { type, url } = builder.currentPage.value;
  const sample = builder.editor.sampleAt(url);
  const fill = sample && fillCountOf(field.name, sample.page, [sample.values]);
  const change = (to: Partial<Field>) => builder.change((old) => changeColumn(old, field.name, to, type));
  const checked = (selector: string) => {
    const error = selectorError(selector);
    if (error) throw new Error(`This ${error}.`);
    return selector;
  };
  const option = ({ read, value }: ReadOption) => (
    <label key={read} class="row">
      <input
        type="radio"
        name="read"
        checked={read === (field.read ?? 'text')}
        onChange={() => change({ read: read === 'text' ? undefined : read })}
      />
      <b>{READ_NAMES[read] ?? read.replace(/^(@|\w+:)/, '')}</b>
      <span class="soft clip" title={value}>
        {value}
      </span>
    </label>
  );
  return (
    <>
      {field.read === 'pairs' ? (
        <LabelChoice
          labels={sample ? pairLabelsIn(field.name, sample.page, sample.values) : []}
          field={field}
          onChange={change}
        />
      ) : (
        <fieldset class="readings" aria-label="What to take">
          {builder.tab.readOptions.value.map(option)}
        </fieldset>
      )}
      <div class="fill row">
        {list && fill && fill.of > 0 && (
          <span class={fill.filled < fill.of ? 'gaps' : 'soft'}>
            {fill.filled.toLocaleString('en')} of {fill.of.toLocaleString('en')} filled
          </span>
        )}
        {list && fill && fill.filled < fill.of && (
          <Button variant="link" onClick={() => builder.showGap(field.name)}>
            Show a gap
          </Button>
        )}
        {readsAs(field.read, 'link', 'image') && (
          <Checkbox on={!!field.save} onChange={(save) => change({ save: save || undefined })}>
            Save the files
          </Checkbox>
        )}
        {sample?.values.surplus?.includes(field.name) && (
          <Button
            variant="link"
            title="There is more than one match, and only the first is taken"
            onClick={() => change({ all: true })}
          >
            Take all
          </Button>
        )}
      </div>
      <details>
        <summary class="soft">Options</summary>
        <div class="more">
          <span>Matches</span>
          <Checkbox on={!!field.all} onChange={(all) => change({ all: all || undefined })}>
            Take all, not just the first
          </Checkbox>
          <span>Selector</span>
          <TextField
            variant="code"
            label="Selector of the column"
            value={selectorOf(field)}
            onCommit={(text) => change({ selector: checked(text) })}
          />
          {list && <span>Rows</span>}
          {list && (
            <TextField
              variant="code"
              label="Selector of the rows"
              value={list.selector}
              onCommit={(text) => builder.change((old) => changeListSelector(old, type, field.name, checked(text)))}
            />
          )}
        </div>
      </details>
    </>
  );
}

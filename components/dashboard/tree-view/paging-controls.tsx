import { shorten } from '../../../lib/core/base/text';
import {
  type DataPaging,
  pagingKindsFor,
  singleValueBranches,
  suggestDataPaging,
} from '../../../lib/page/data-tree/data-paging';
import type { TreeBuilder } from '../../../lib/runtime/panel/tree-builder';
import { tryNext } from '../../../lib/runtime/panel/try-next';
import { Select } from '../../shared/controls/form-controls';
import { TextField } from '../../shared/controls/text-field';
import { useAsync } from '../../shared/controls/use-async';

const PAGING_OPTIONS: [DataPaging | '', string][] = [
  ['', 'This page only'],
  ['link', 'Follow the next address'],
  ['header', 'Follow the Link header'],
  ['cursor', 'Pass on a cursor'],
  ['page', 'Count pages'],
  ['offset', 'Count items (offset)'],
];

export function PagingControls({ builder }: { builder: TreeBuilder }) {
  const { next, post } = builder.editor.page.value;
  const { trees = [], url = '', linked } = builder.source.value ?? {};
  const by = next ? ((next.by ?? 'link') as DataPaging) : '';
  const { value: tried } = useAsync(() => next && tryNext(builder), [JSON.stringify(next), builder.editor.type.value]);
  const options = singleValueBranches(trees).map(({ path, keys, values }): [string, string] => [
    path,
    `${keys.join(' ')}: ${shorten(String(values[0] ?? 'empty'), 40)}`,
  ]);
  const rows = builder.selection.value.rows;
  const ofLastRow = builder.selection.value.fields.flatMap(({ name, selector = '' }): [string, string][] =>
    by === 'cursor' && rows?.endsWith('[*]') && selector.startsWith(rows)
      ? [[`${rows.slice(0, -3)}[-1]${selector.slice(rows.length)}`, `the last row’s ${name}`]]
      : [],
  );
  const values = new Map([
    ...(next?.selector ? [[next.selector, next.selector] as const] : []),
    ...options,
    ...ofLastRow,
  ]);
  return (
    <>
      <b>More pages</b>
      <div class="row wrap">
        <Select
          label="More pages"
          value={by}
          options={PAGING_OPTIONS.filter(
            ([paging]) =>
              (!paging || pagingKindsFor(post).includes(paging)) &&
              (rows || (paging !== 'page' && paging !== 'offset')),
          )}
          onChange={(paging) =>
            builder.changePage({
              next: paging
                ? suggestDataPaging(paging, trees, { url, linkHeaderUrl: linked, post }, rows).next
                : undefined,
              onlyThisPage: !paging || undefined,
            })
          }
        />
        {next?.selector && <span class="soft">in</span>}
        {next?.selector && (
          <Select
            label="Value that leads on"
            value={next.selector}
            options={[...values]}
            onChange={(selector) => builder.changePage({ next: { ...next, selector } })}
          />
        )}
        {next?.param && (
          <span class="row parameter">
            <span class="soft">as</span>
            <TextField
              variant="code"
              label={post ? 'Place in the body, or parameter of the address' : 'Parameter of the address'}
              value={next.param}
              onCommit={(param) => builder.changePage({ next: { ...next, param } })}
            />
          </span>
        )}
        {tried && (
          <span class={tried.works ? 'soft' : 'gaps'} role="status">
            {tried.text}
          </span>
        )}
      </div>
    </>
  );
}

import type { ComponentChildren } from 'preact';
import { shorten } from '../../../lib/core/base/text';
import { type Cell, cellText, type Row } from '../../../lib/core/model/row';
import { TableBox } from './table-box';

const ADDRESS_START = /^https?:\/\/\S*(?=\/[^/\s]+\/?$)/gm;

interface Props {
  label: string;
  columns: string[];
  rows: Row[];
  /** The number of the first row. */
  from?: number;
  /** True if addresses show only their end, which is where they differ. */
  narrow?: boolean;
  header?(name: string): ComponentChildren;
  rowProps?(row: Row): { class?: string; 'aria-current'?: boolean };
  /** True for an empty cell whose page has not been read. */
  isPending?(row: Row, column: number): boolean;
  children?: ComponentChildren;
}

export function DataTable({ label, columns, rows, from = 1, narrow, header, rowProps, isPending, children }: Props) {
  return (
    <TableBox label={label}>
      <table>
        <thead>
          <tr>
            <th class="n">
              <span class="unseen">Row</span>
            </th>
            {columns.map((name) => (
              <th key={name}>{header?.(name) ?? name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, n) => (
            <tr key={from + n} {...rowProps?.(row)}>
              <th class="n">{(from + n).toLocaleString('en')}</th>
              {columns.map((name, i) => (
                <DataCell key={name} cell={row[i] ?? null} pending={isPending?.(row, i)} narrow={narrow} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {children}
    </TableBox>
  );
}

function DataCell({ cell, pending, narrow }: { cell: Cell; pending?: boolean; narrow?: boolean }) {
  if (cell === null) {
    return (
      <td class="empty" title={pending ? 'The run fills this in' : 'Empty'}>
        {pending ? '…' : '–'}
      </td>
    );
  }
  const text = cellText(cell);
  return (
    <td class={typeof cell === 'number' ? 'number' : undefined} title={shorten(text, 1000)} dir="auto">
      {shorten((narrow ? text.replace(ADDRESS_START, '…') : text).replaceAll('\n', ' · '), 200)}
    </td>
  );
}

import { shorten } from '../../../lib/core/base/text';
import { cellText } from '../../../lib/core/model/row';
import type { CleaningExample } from '../../../lib/runtime/panel/cleaning-examples';
import { TableBox } from '../controls/table-box';

/** `names` are those of the columns after the one that is being cleaned. */
export function ExampleTable({ examples, names }: { examples: CleaningExample[]; names: string[] }) {
  const shown = (text: string) => shorten(text.replaceAll('\n', ' · '), 120) || '–';
  return (
    <TableBox variant="examples" label="Before and after">
      <table>
        <thead>
          <tr>
            {['Before', 'After', ...names].map((name, i) => (
              <th key={i}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {examples.map(({ before, after }) => (
            <tr key={before}>
              <td class="before" title={shorten(before, 1000)} dir="auto">
                {shown(before)}
              </td>
              {after.map(({ cell, kept, slow }, i) => (
                <td
                  key={i}
                  class={kept !== undefined || slow ? 'kept' : undefined}
                  title={shorten(cellText(cell), 1000)}
                  dir="auto"
                >
                  {slow ? 'Too slow: ' : kept !== undefined && 'Stays text: '}
                  {shown(cellText(cell))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </TableBox>
  );
}

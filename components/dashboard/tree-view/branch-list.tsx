import { ChevronDown, ChevronRight } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { count, shorten } from '../../../lib/core/base/text';
import type { DataBranch } from '../../../lib/page/data-tree/branch';
import { isPathUnder } from '../../../lib/page/data-tree/tree-selection';
import type { TreeBuilder } from '../../../lib/runtime/panel/tree-builder';
import { Button } from '../../shared/controls/button';

/** The data, with a box for each value and a button for each list that could give the rows. */
export function BranchList({ builder, branches }: { builder: TreeBuilder; branches: DataBranch[] }) {
  return (
    <ul>
      {branches.map((branch) => (
        <TreeItem key={branch.path} builder={builder} branch={branch} isOnly={branches.length === 1} />
      ))}
    </ul>
  );
}

function TreeItem({ builder, branch, isOnly }: { builder: TreeBuilder; branch: DataBranch; isOnly: boolean }) {
  const { path, label, isRepeated, values, isValue, children } = branch;
  const { rows, fields } = builder.selection.value;
  const [chosen, setOpen] = useState<boolean>();
  const isRows = rows === path;
  const isOpen =
    chosen ?? (isOnly || fields.some(({ selector = '' }) => selector !== path && isPathUnder(selector, path)));
  const place = branch.keys.join(' ') || label;
  const name = <b class="clip">{label}</b>;
  return (
    <li>
      <div class={isRows ? 'row rows' : 'row'}>
        {children.length ? (
          <Button
            variant="quiet"
            icon={isOpen ? ChevronDown : ChevronRight}
            title={`${isOpen ? 'Close' : 'Open'} ${place}`}
            onClick={() => setOpen(!isOpen)}
          />
        ) : (
          <span class="leaf" />
        )}
        {isValue ? (
          <label class="row check grow">
            <input
              type="checkbox"
              aria-label={place}
              checked={fields.some(({ selector }) => selector === path)}
              onChange={() => builder.toggleField(branch)}
            />
            {name}
            <span class="soft clip grow">
              {shorten(values.slice(0, isRepeated ? 4 : 1).join(', '), 120) || 'empty'}
            </span>
          </label>
        ) : (
          <span class="row grow">
            {name}
            {isRepeated && <span class="soft">{count(branch.count, 'item')}</span>}
          </span>
        )}
        {isRows && <span class="soft">a row each</span>}
        {isRepeated && !isRows && branch.count > 0 && (
          <Button variant="link" title={`A row for each of ${place}`} onClick={() => builder.setRows(branch)}>
            Use as rows
          </Button>
        )}
      </div>
      {isOpen && children.length > 0 && <BranchList builder={builder} branches={children} />}
    </li>
  );
}

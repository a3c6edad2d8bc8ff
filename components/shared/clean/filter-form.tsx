import { useState } from 'preact/hooks';
import { FILTER_LABELS, filterAmountOf, filterTakesValue } from '../../../lib/core/clean/row-filter';
import type { RowFilter } from '../../../lib/core/recipe/schema';
import { Select } from '../controls/form-controls';

interface Props {
  label: string;
  column: string;
  filter?: RowFilter;
  /** Gets undefined until the filter is complete. */
  onChange(filter?: RowFilter): void;
}

export function FilterForm({ label, column, filter, onChange }: Props) {
  const [wanted, setWanted] = useState<RowFilter['is']>('containing');
  const is = filter?.is ?? (filterTakesValue(wanted) ? wanted : 'containing');
  const comparesAmounts = is === 'at-least' || is === 'at-most';
  const value = String(filter?.value ?? '');

  function change(to: RowFilter['is'], text: string) {
    setWanted(to);
    onChange(filterTakesValue(to) ? (text ? { column, is: to, value: text } : undefined) : { column, is: to });
  }

  return (
    <div class="filter row wrap">
      <span class="soft">{label}</span>
      <Select
        label={label}
        value={is}
        options={Object.entries(FILTER_LABELS) as [RowFilter['is'], string][]}
        onChange={(to) => change(to, value)}
      />
      {filterTakesValue(is) && (
        <input
          type="text"
          class="grow"
          aria-label="Value to filter by"
          placeholder={comparesAmounts ? '9.5 or 2026-03-07' : 'anything'}
          value={value}
          onInput={({ currentTarget }) => change(is, currentTarget.value)}
        />
      )}
      {comparesAmounts && /[.,]\d{3}/.test(value) && (
        <span class="soft">taken as {filterAmountOf(value) ?? 'no number'}</span>
      )}
    </div>
  );
}

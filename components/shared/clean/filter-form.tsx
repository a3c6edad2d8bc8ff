import { useState } from 'preact/hooks';
import { amountOf, FILTER_WORDS, takesValue } from '../../../lib/core/clean/filter';
import type { Filter } from '../../../lib/core/recipe/schema';
import { Select } from '../controls/select';

interface Props {
  label: string;
  column: string;
  filter?: Filter;
  /** Nothing until it is complete. */
  onChange(filter?: Filter): void;
}

export function FilterForm({ label, column, filter, onChange }: Props) {
  const [wanted, setWanted] = useState<Filter['is']>('containing');
  const is = filter?.is ?? (takesValue(wanted) ? wanted : 'containing');
  const value = String(filter?.value ?? '');

  function change(to: Filter['is'], text: string) {
    setWanted(to);
    onChange(takesValue(to) ? (text ? { column, is: to, value: text } : undefined) : { column, is: to });
  }

  return (
    <div class="filter row wrap">
      <span class="soft">{label}</span>
      <Select
        label={label}
        value={is}
        options={Object.entries(FILTER_WORDS) as [Filter['is'], string][]}
        onChange={(to) => change(to, value)}
      />
      {takesValue(is) && (
        <input
          type="text"
          class="grow"
          aria-label="Value to filter by"
          placeholder={is.startsWith('at-') ? '9.5 or 2026-03-07' : 'anything'}
          value={value}
          onInput={({ currentTarget }) => change(is, currentTarget.value)}
        />
      )}
      {is.startsWith('at-') && /[.,]\d{3}/.test(value) && (
        <span class="soft">taken as {amountOf(value) ?? 'no number'}</span>
      )}
    </div>
  );
}

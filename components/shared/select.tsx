interface Props<T extends string> {
  label: string;
  value: T;
  options: [value: T, says: string][];
  onChange(value: T): unknown;
}

export function Select<T extends string>({ label, value, options, onChange }: Props<T>) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as T)}>
      {options.map(([each, says]) => (
        <option key={each} value={each}>
          {says}
        </option>
      ))}
    </select>
  );
}

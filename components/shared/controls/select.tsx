interface Props<T extends string> {
  label: string;
  value: T;
  options: [value: T, says: string][];
  onChange(value: T): unknown;
}

export function Select<T extends string>({ label, value, options, onChange }: Props<T>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => {
        const chosen = currentTarget.value as T;
        // What it shows is the caller's to say.
        currentTarget.value = value;
        onChange(chosen);
      }}
    >
      {options.map(([each, says]) => (
        <option key={each} value={each}>
          {says}
        </option>
      ))}
    </select>
  );
}

interface Props<T extends string> {
  label: string;
  value: T;
  options: [value: T, name: string, hint: string][];
  onChange(value: T): unknown;
}

export function RadioGroup<T extends string>({ label, value, options, onChange }: Props<T>) {
  return (
    <fieldset>
      <legend>{label}</legend>
      {options.map(([each, name, hint]) => (
        <label key={each} class="row check">
          <input type="radio" name={label} checked={each === value} onChange={() => onChange(each)} />
          {name} <span class="soft clip">{hint}</span>
        </label>
      ))}
    </fieldset>
  );
}

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

export function Checkbox({
  on,
  onChange,
  children,
}: {
  on: boolean;
  onChange(on: boolean): unknown;
  children: ComponentChildren;
}) {
  return (
    <label class="row check">
      <input type="checkbox" checked={on} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {children}
    </label>
  );
}

interface RadioGroupProps<T extends string> {
  label: string;
  value: T;
  options: [value: T, name: string, hint: string][];
  onChange(value: T): unknown;
}

export function RadioGroup<T extends string>({ label, value, options, onChange }: RadioGroupProps<T>) {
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

interface SelectProps<T extends string> {
  label: string;
  value: T;
  options: [value: T, label: string][];
  onChange(value: T): unknown;
}

export function Select<T extends string>({ label, value, options, onChange }: SelectProps<T>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => {
        const chosen = currentTarget.value as T;
        // The element is controlled, so it shows the new value only if the caller passes that back.
        currentTarget.value = value;
        onChange(chosen);
      }}
    >
      {options.map(([each, label]) => (
        <option key={each} value={each}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface LimitFieldProps {
  label: string;
  value?: number;
  min?: number;
  placeholder?: string;
  /** Without a value, there is no limit. */
  onChange(value: number | undefined): unknown;
}

export function LimitField({ label, value, min = 1, placeholder = 'any', onChange }: LimitFieldProps) {
  // The typed text stays until the field is left, because the 1 of "10" may be below the minimum and must not become a 2.
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      aria-label={label}
      placeholder={placeholder}
      min={min}
      value={typed ?? value ?? ''}
      onInput={({ currentTarget: { value: text, valueAsNumber: n } }) => {
        setTyped(text);
        onChange(Number.isFinite(n) ? Math.min(Math.max(min, Math.floor(n)), 1e9) : undefined);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

/** Shows why the person's input cannot be used. */
export function ErrorMessage({ text }: { text?: string }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

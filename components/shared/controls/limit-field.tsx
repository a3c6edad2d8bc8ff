import { useState } from 'preact/hooks';

interface Props {
  label: string;
  value?: number;
  min?: number;
  /** Without a value, there is no limit. */
  onChange(value: number | undefined): unknown;
}

export function LimitField({ label, value, min: least = 1, onChange }: Props) {
  // What is typed stays until the field is left: the 1 of "10" may be below the least, and must not become a 2.
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      aria-label={label}
      placeholder="any"
      min={least}
      value={typed ?? value ?? ''}
      onInput={({ currentTarget: { value: text, valueAsNumber: n } }) => {
        setTyped(text);
        onChange(Number.isFinite(n) ? Math.min(Math.max(least, Math.floor(n)), 1e9) : undefined);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

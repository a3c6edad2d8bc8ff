interface Props {
  label: string;
  value?: number;
  least?: number;
  /** Without a value, there is no limit. */
  onChange(value: number | undefined): unknown;
}

export function LimitField({ label, value, least = 1, onChange }: Props) {
  return (
    <input
      type="number"
      aria-label={label}
      placeholder="any"
      min={least}
      value={value ?? ''}
      onInput={({ currentTarget: { valueAsNumber: n } }) =>
        onChange(Number.isFinite(n) ? Math.min(Math.max(least, Math.floor(n)), 1e9) : undefined)
      }
    />
  );
}

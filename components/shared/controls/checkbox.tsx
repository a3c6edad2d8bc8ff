import type { ComponentChildren } from 'preact';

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

import type { ComponentChildren } from 'preact';
import './data-table.css';

/** A box that scrolls, also by keyboard when nothing in it takes the focus. */
export function TableBox({
  label,
  variant = '',
  children,
}: {
  label: string;
  variant?: string;
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it.
    <section class={`data ${variant}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

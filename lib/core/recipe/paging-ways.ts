// A page type keeps scrolling in `next` while that is its only way forward, and in `scroll` beside a Next.
import type { PageType } from './schema';

/** Returns the page type's link or button to more rows. */
export const nextControlOf = ({ next }: PageType) => (next?.by === 'scroll' ? undefined : next);

/** Returns the page type with just these ways forward. */
export function withWaysForward(page: PageType, control: PageType['next'], scrolls: boolean): PageType {
  const { next, scroll, ...rest } = page;
  // In a tab, clicking serves for links and buttons alike.
  if (control && scrolls)
    return { ...rest, next: control.by === 'auto' ? { ...control, by: 'click' } : control, scroll: true };
  if (control) return { ...rest, next: control };
  return scrolls ? { ...rest, next: next?.by === 'scroll' ? next : { by: 'scroll' } } : rest;
}

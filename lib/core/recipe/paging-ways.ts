// A page type keeps scrolling in `next` while that is its only way forward, and in `scroll` beside a Next.
import type { PageType } from './schema';

/** Returns the page type's link or button to more rows. */
export const nextControlOf = ({ next }: PageType) => (next?.by === 'scroll' ? undefined : next);

export const scrollsForMore = ({ next, scroll }: PageType) => !!scroll || next?.by === 'scroll';

/** Returns the page type with just these ways forward. */
export function withWaysForward(page: PageType, control: PageType['next'], scrolls: boolean): PageType {
  const { next, scroll, ...rest } = page;
  if (control) return { ...rest, next: control, ...(scrolls && { scroll: true }) };
  return scrolls ? { ...rest, next: next?.by === 'scroll' ? next : { by: 'scroll' } } : rest;
}

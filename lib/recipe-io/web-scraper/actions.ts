import type { PageType, Step } from '../../core/recipe/schema';
import { LINK_READS } from './columns';
import { inside, type Parts, written } from './jquery';
import { checkedParts, isOn, type Note, quoted, type Selector, textIn } from './selectors';

export type Next = NonNullable<PageType['next']>;

const SAME_BY: Record<string, Step['sameBy']> = {
  uniqueText: undefined,
  uniqueHTMLText: 'html',
  uniqueHTML: 'tags',
  uniqueCSSSelector: 'place',
};

/** One of an option's known values. Another is noted, and gives way to the first. */
function optionOf({ id, raw }: Selector, key: string, known: string[], note: Note): string {
  const value = String(raw[key] ?? '');
  if (value && !known.includes(value))
    note(id, `has a “${key}” that Gleaner does not know, ${quoted(value)}. It uses “${known[0]}”.`);
  return known.includes(value) ? value : (known[0] as string);
}

export function limitOf({ raw }: Selector): number | undefined {
  const limit = Math.floor(Number(raw.elementLimit));
  return limit > 0 && Number.isSafeInteger(limit) ? limit : undefined;
}

export const discardsFirst = ({ raw }: Selector) =>
  isOn(raw.discardInitialElements) || textIn(raw.discardInitialElements).startsWith('discard');

export const buttonsOf = (click: Selector, note: Note): Parts =>
  checkedParts(
    click.id,
    click.raw.clickElementSelector,
    (id, says) => note(id, says.replace('finds', 'clicks')),
    'click selector',
  );

/** How an Element click goes through its buttons. */
export function clickingOf(click: Selector, note: Note) {
  const once = optionOf(click, 'clickType', ['clickOnce', 'clickMore'], note) === 'clickOnce';
  const sameBy = SAME_BY[optionOf(click, 'clickElementUniquenessType', Object.keys(SAME_BY), note)];
  optionOf(
    click,
    'discardInitialElements',
    ['do-not-discard', 'discard', 'discard-when-click-element-exists', 'true', 'false'],
    note,
  );
  return { all: true, ...(once && { once }), ...(sameBy && { sameBy }) };
}

/** A click or a scroll that is done to its end before anything is read. `outer` finds what it lies in. */
export function stepOf(selector: Selector, note: Note, outer?: string): Step[] {
  const matches = written(inside(outer, selector.parts));
  const most = limitOf(selector);
  if (selector.kind === 'ElementScroll') return [{ do: 'scroll', for: matches, ...(most && { most }) }];
  const buttons = inside(outer, buttonsOf(selector, note));
  const { once, ...clicking } = clickingOf(selector, note);
  return buttons.length
    ? [{ do: 'click', selector: written(buttons), optional: true, ...clicking, ...(!once && { for: matches }) }]
    : [];
}

/** The `next` of a Pagination, an Element click or an Element scroll. */
export function nextOf(pager: Selector, note: Note, outer?: string): Next | undefined {
  const maxRows = limitOf(pager);
  if (pager.kind === 'ElementScroll') return { by: 'scroll', ...(maxRows && { maxRows }) };
  if (pager.kind === 'ElementClick') {
    const buttons = inside(outer, buttonsOf(pager, note));
    const rest = {
      ...clickingOf(pager, note),
      ...(discardsFirst(pager) && { skipFirst: true }),
      ...(maxRows && { maxRows }),
    };
    return buttons.length ? { selector: written(buttons), by: 'click', ...rest } : undefined;
  }
  const type = optionOf(pager, 'paginationType', ['auto', 'clickMore', 'clickOnce', ...Object.keys(LINK_READS)], note);
  const next = { selector: written(inside(outer, pager.parts)), all: true };
  const read = LINK_READS[type];
  if (type === 'auto') return { ...next, by: 'auto' };
  if (!read || read === 'click') return { ...next, by: 'click', ...(type === 'clickOnce' && { once: true }) };
  return { ...next, ...(read !== 'link' && read !== 'visit:address' && { read }) };
}

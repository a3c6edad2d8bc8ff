import type { PageType, Step } from '../../core/recipe/schema';
import { LINK_READS } from './columns';
import { joinSelector, type SelectorParts, scopedTo } from './jquery';
import { type AddNote, asText, checkedParts, isTrue, quoteValue, type SitemapSelector } from './selectors';

type Next = NonNullable<PageType['next']>;

const SAME_BY: Record<string, Step['sameBy']> = {
  uniqueText: undefined,
  uniqueHTMLText: 'html',
  uniqueHTML: 'tags',
  uniqueCSSSelector: 'place',
};

/** Returns an option's value if it is known. Otherwise it returns the first known one, with a note. */
function optionOf({ id, raw }: SitemapSelector, key: string, known: string[], note: AddNote): string {
  const value = String(raw[key] ?? '');
  if (value && !known.includes(value))
    note(id, `has a “${key}” that Gleaner does not know, ${quoteValue(value)}. It uses “${known[0]}”.`);
  return known.includes(value) ? value : (known[0] as string);
}

export function elementLimitOf({ raw }: SitemapSelector): number | undefined {
  const limit = Math.floor(Number(raw.elementLimit));
  return limit > 0 && Number.isSafeInteger(limit) ? limit : undefined;
}

export const discardsFirst = ({ raw }: SitemapSelector) =>
  isTrue(raw.discardInitialElements) || asText(raw.discardInitialElements).startsWith('discard');

export const buttonsOf = (click: SitemapSelector, note: AddNote): SelectorParts =>
  checkedParts(
    click.id,
    click.raw.clickElementSelector,
    (id, text) => note(id, text.replace('finds', 'clicks')),
    'click selector',
  );

/** Returns how an Element click goes through its buttons. */
export function clickOptionsOf(click: SitemapSelector, note: AddNote) {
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

/**
 * Returns the step for a click or a scroll that is completed before anything is read. `outer` selects its container.
 */
export function actionStepsOf(selector: SitemapSelector, note: AddNote, outer?: string): Step[] {
  const matches = joinSelector(scopedTo(outer, selector.parts));
  const most = elementLimitOf(selector);
  if (selector.kind === 'ElementScroll') return [{ do: 'scroll', for: matches, ...(most && { most }) }];
  const buttons = scopedTo(outer, buttonsOf(selector, note));
  const { once, ...clicking } = clickOptionsOf(selector, note);
  return buttons.length
    ? [{ do: 'click', selector: joinSelector(buttons), optional: true, ...clicking, ...(!once && { for: matches }) }]
    : [];
}

/** Returns the `next` of a Pagination, an Element click or an Element scroll. */
export function nextOfPager(pager: SitemapSelector, note: AddNote, outer?: string): Next | undefined {
  const maxRows = elementLimitOf(pager);
  if (pager.kind === 'ElementScroll') return { by: 'scroll', ...(maxRows && { maxRows }) };
  if (pager.kind === 'ElementClick') {
    const buttons = scopedTo(outer, buttonsOf(pager, note));
    const rest = {
      ...clickOptionsOf(pager, note),
      ...(discardsFirst(pager) && { skipFirst: true }),
      ...(maxRows && { maxRows }),
    };
    return buttons.length ? { selector: joinSelector(buttons), by: 'click', ...rest } : undefined;
  }
  const type = optionOf(pager, 'paginationType', ['auto', 'clickMore', 'clickOnce', ...Object.keys(LINK_READS)], note);
  const next = { selector: joinSelector(scopedTo(outer, pager.parts)), all: true };
  const read = LINK_READS[type];
  if (type === 'auto') return { ...next, by: 'auto' };
  if (!read || read === 'click') return { ...next, by: 'click', ...(type === 'clickOnce' && { once: true }) };
  return { ...next, ...(read !== 'link' && read !== 'visit:address' && { read }) };
}

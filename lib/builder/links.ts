import { isWebAddress, normalise } from '../address/normalise';
import { pagingBy } from '../detect/paging/paging';
import { titleLinkOf } from '../detect/title';
import { anchorOf, baseOf, linkOf } from '../extract/link';
import { nextLink } from '../extract/next';
import type { Link, PageType } from '../recipe/schema';
import { linksIn } from '../recipe/scopes';
import type { Root } from '../select/select';
import { fieldSelector } from '../select/write/field-selector';
import { count, shorten, unusedName } from '../words';
import { withoutLinksTo } from './edit-page';
import type { Home } from './home';
import { changeScope, matchesIn, type PlacedScope, placeScopes } from './places';
import { type Edit, nothing, type PickContext, type Proposal } from './proposal';

const pathOf = (address: string) => shorten(address.replace(/^https?:\/\/[^/]+/, ''), 48);

export function proposeNext(element: Element, { document, url, page }: PickContext): Proposal {
  const base = baseOf(document, url);
  const button = element.closest('a, button, [role=button]');
  const link =
    button?.closest('a') ?? button ?? (element.querySelectorAll('a').length === 1 ? element.querySelector('a') : null);
  if (!link) return nothing('Point at the link to the next page');
  const address = linkOf(link, base);
  if (!address || normalise(address) === normalise(url)) {
    return { ...nothing('This button has no address of its own, so a run cannot follow it'), matches: [link] };
  }
  const next = pagingBy(link, url);
  const found = nextLink(document, { next }, url);
  if (!found) return { ...nothing('This seems to be the last page. Go to an earlier one'), matches: [link] };
  return {
    effect: 'take',
    label: `Next page, ${pathOf(linkOf(found, base) ?? address)}`,
    matches: [found],
    edit: {
      page: { ...page, next },
      says: `The run will follow ${next.by ? 'the page numbers' : 'Next'} to the last page.`,
    },
  };
}

export function proposeLink(element: Element, home: Home, context: PickContext): Proposal {
  const anchor = anchorOf(element);
  return (anchor && opening(anchor, home, context)) ?? nothing('Point at a link');
}

/** "Open each item", by the link of the item's title. */
export function openEachItem(context: PickContext): Edit | undefined {
  const { document, page, anchor } = context;
  const list = placeScopes(page, [document]).findLast(({ path, roots }) => path.length && roots.length);
  const items = (list?.roots ?? []) as Element[];
  for (const root of [...items.filter((each) => anchor && each.contains(anchor)), ...items.slice(0, 10)]) {
    const link = titleLinkOf(root, items);
    const edit = list && link && opening(link, { ...list, root }, context)?.edit;
    if (edit) return edit;
  }
}

function opening(
  anchor: Element,
  home: Home,
  { document, url: here, page, aim, types }: PickContext,
): Proposal | undefined {
  const url = linkOf(anchor, baseOf(document, here));
  if (!url || !isWebAddress(url)) return;
  const type = (aim.at === 'link' && aim.to) || unusedName(pageNameFor(url), types);
  const link = linkFor(anchor, home.root, home.roots, type);
  const matches = matchesIn(home.roots, link).flat();
  const says = `The run will open ${matches.length > 1 ? `each of the ${count(matches.length, 'link')}` : 'this link'}.`;
  const edit = { page: withLink(page, home, link), opens: { type, url }, says };
  return { effect: 'take', label: `${count(matches.length, 'link')}, ${pathOf(url)}`, matches, edit };
}

/** "book" for /book/12. */
function pageNameFor(url: string): string {
  const folders = new URL(url).pathname.split('/').filter(Boolean).slice(0, -1);
  return folders.findLast((folder) => /^[a-z]{3,16}$/.test(folder)) ?? 'item';
}

function linkFor(anchor: Element, root: Root, roots: Root[], to: string): Link {
  return { selector: anchor.contains(root) ? ':scope' : fieldSelector(anchor, root, roots).selector, to };
}

function withLink(page: PageType, { path }: PlacedScope, link: Link): PageType {
  const pending = { ...link, to: '' };
  const added = changeScope(page, path, (scope) => Object.assign(scope, { links: [...(scope.links ?? []), pending] }));
  // The old link goes after the new one is in, or a list that held nothing else would go with it.
  const replaced = withoutLinksTo(added, link.to);
  for (const each of linksIn(replaced)) each.to ||= link.to;
  return replaced;
}

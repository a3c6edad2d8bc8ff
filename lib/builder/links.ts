import { isWebAddress, normalise } from '../address/normalise';
import { pagingBy } from '../detect/paging/paging';
import { titleLinkOf, titleOf } from '../detect/title';
import { anchorOf, baseOf, linkOf } from '../extract/link';
import { nextControls } from '../extract/next';
import { textOf } from '../extract/text';
import { isDocument } from '../files/names';
import type { Field, Link, PageType } from '../recipe/schema';
import { linksIn } from '../recipe/scopes';
import type { Root } from '../select/select';
import { fieldSelector } from '../select/write/field-selector';
import { count, shorten, unusedName } from '../words';
import { withoutLinksTo } from './edit-page';
import { type Home, homeOf } from './home';
import { changeScope, matchesIn, type PlacedScope, placeScopes } from './places';
import { type Edit, nothing, type PickContext, type Proposal } from './proposal';

const pathOf = (address: string) => shorten(address.replace(/^https?:\/\/[^/]+/, ''), 48);

export function proposeNext(element: Element, { document, url, page }: PickContext): Proposal {
  const base = baseOf(document, url);
  const button = element.closest('a, button, [role=button]');
  const link =
    button?.closest('a') ??
    button ??
    (element.querySelectorAll('a').length === 1 ? element.querySelector('a') : null) ??
    (textOf(element).length < 30 ? element : null);
  if (!link) return nothing('Point at the link to the next page');
  const next = pagingBy(link, url);
  const [found] = nextControls(document, { next }, url);
  if (!found) return { ...nothing('This seems to be the last page. Go to an earlier one'), matches: [link] };
  const address = next.by !== 'click' && linkOf(found, base);
  const says = `The run will ${address ? 'follow' : 'click'} ${found === link && next.by !== 'number' ? (address ? 'Next' : 'it') : 'the page numbers'} to the last page.`;
  return {
    effect: 'take',
    label: address ? `Next page, ${pathOf(address)}` : 'Click this for more',
    matches: [found],
    edit: { page: { ...page, next }, says },
  };
}

export function proposeLink(element: Element, home: Home, context: PickContext): Proposal {
  const anchor = anchorOf(element);
  return (
    (anchor && opening(anchor, home, context)) ??
    (home.path.length === 1 ? byScript(element) : nothing('Point at a link'))
  );
}

const byScript = (element: Element): Proposal => ({
  effect: 'take',
  label: 'Open what a click here opens',
  matches: [element],
  scripted: element,
});

/** "Open each item", by the link of the item's title, or where it has none, by a click on the title. */
export function openEachItem(context: PickContext): Proposal | undefined {
  const { document, page, anchor } = context;
  const list = placeScopes(page, [document]).findLast(({ path, roots }) => path.length && roots.length);
  const items = (list?.roots ?? []) as Element[];
  const examples = [...items.filter((each) => anchor && each.contains(anchor)), ...items.slice(0, 10)];
  for (const root of examples) {
    const link = titleLinkOf(root, items);
    const proposal = list && link && opening(link, { ...list, root }, context);
    if (proposal) return proposal;
  }
  const title = list?.path.length === 1 && examples[0] && titleOf(examples[0]);
  // A title on a button may be "Delete". Only the person can say that it is safe to click.
  return title && !title.closest('button, input') ? byScript(title) : undefined;
}

/** For an element without an address. Gives the edit for the address that a click on it turns out to open. */
export function openByScript(element: Element, context: PickContext): (url: string) => Edit | undefined {
  const home = homeOf(element, placeScopes(context.page, [context.document]));
  const { selector } = fieldSelector(element, home.root, home.roots);
  return (url) => opening(element, home, context, { url, selector })?.edit;
}

function opening(
  anchor: Element,
  home: Home,
  context: PickContext,
  clicked?: { url: string; selector: string },
): Proposal | undefined {
  const { document, url: here, page, aim, types } = context;
  const url = clicked?.url ?? linkOf(anchor, baseOf(document, here));
  if (!url || !isWebAddress(url) || (!clicked && normalise(url) === normalise(here))) return;
  if (!clicked && isDocument(url)) return saving(anchor, home, context);
  const type = (aim.at === 'link' && aim.to) || unusedName(pageNameFor(url), types);
  const link: Link = clicked
    ? { selector: clicked.selector, to: type, by: 'click' }
    : linkFor(anchor, home.root, home.roots, type);
  const matches = matchesIn(home.roots, link).flat();
  const says = `The run will open ${matches.length > 1 ? `each of the ${count(matches.length, 'link')}` : 'this link'}.`;
  const edit = { page: withLink(page, home, link), opens: { type, url }, says };
  return { effect: 'take', label: `${count(matches.length, 'link')}, ${pathOf(url)}`, matches, edit };
}

/** A document has nothing to pick. A column of its address saves it. */
function saving(anchor: Element, { path, scope, root, roots }: Home, { page, names }: PickContext): Proposal {
  const isIts = (field: Field) =>
    field.read === 'link' &&
    matchesIn([root], field)
      .flat()
      .some((node) => anchorOf(node) === anchor);
  const known = scope.fields?.find(isIts);
  const { selector } = linkFor(anchor, root, roots, '');
  const field: Field = { ...(known ?? { name: unusedName('document', names), selector, read: 'link' }), save: true };
  const fields = known
    ? scope.fields?.map((each) => (each === known ? field : each))
    : [...(scope.fields ?? []), field];
  const matches = matchesIn(roots, field).flat();
  const edit = {
    page: changeScope(page, path, (changed) => Object.assign(changed, { fields })),
    column: field.name,
    says: 'The run will save each file under Downloads, and put its name in the row.',
  };
  return {
    effect: 'take',
    label: `Save ${matches.length > 1 ? count(matches.length, 'file') : 'this file'}`,
    matches,
    edit,
  };
}

/** Whether "Open each item" would lead to documents. */
export function itemsAreFiles(document: Document, page: PageType, url: string): boolean {
  const items = (placeScopes(page, [document]).findLast(({ path, roots }) => path.length && roots.length)?.roots ??
    []) as Element[];
  const link = items
    .values()
    .take(10)
    .map((item) => titleLinkOf(item, items))
    .find(Boolean);
  return !!link && isDocument(linkOf(link, baseOf(document, url)) ?? '');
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

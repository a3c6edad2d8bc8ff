import { isDocument } from '../../core/base/saved-file-names';
import { count, shorten, unusedName } from '../../core/base/words';
import type { Field, Link, PageType } from '../../core/recipe/schema';
import { actionAt } from '../../core/url/actions';
import { isWebAddress, normalise, pathOf } from '../../core/url/normalise';
import { linkSlotsOf } from '../detect/links/item-links';
import type { Found } from '../detect/links/link-names';
import { ownLinkOf, writeLink } from '../detect/links/own-link';
import { pagingBy } from '../detect/paging/paging';
import { titleOf } from '../detect/signals/title';
import { anchorOf, baseOf, linkOf } from '../dom/link';
import { textOf } from '../dom/text';
import { lineage } from '../dom/tree';
import { fieldSelector } from '../selector-gen/field-selector';
import { actionOf, actionOfClick, labelOn } from '../values/action';
import { nextControls } from '../values/next';
import { readValue } from '../values/read-value';
import { pageNameFor, withLink } from './edit-page';
import { type Home, homeOf } from './home';
import { changeScope, matchesIn, placeScopes } from './places';
import { type Edit, type LinkChoice, nothing, type PickContext, type Proposal } from './proposal';

const MOST_OTHER_LINKS = 4;

const shortPath = (address: string) => shorten(pathOf(address), 48);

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
    label: address ? `Next page, ${shortPath(address)}` : 'Click this for more',
    matches: [found],
    action: actionOfClick(found, base),
    edit: { page: { ...page, next }, says },
  };
}

export function proposeLink(element: Element, home: Home, context: PickContext): Proposal {
  const anchor = anchorOf(element);
  return (
    (anchor && opening(anchor, home, context)) ??
    (home.path.length === 1 ? byScript(element, baseOf(context.document, context.url)) : nothing('Point at a link'))
  );
}

const byScript = (element: Element, base: string): Proposal => ({
  effect: 'take',
  label: 'Open what a click here opens',
  matches: [element],
  scripted: element,
  action: actionOfClick(element, base),
});

/** "Open each item". Nothing where no link is known to be the item's own: the person must then point at one. */
export function openEachItem(context: PickContext): Proposal | undefined {
  const { document, page, anchor, url } = context;
  const list = innermostList(page, document);
  const [items, base] = [(list?.roots ?? []) as Element[], baseOf(document, url)];
  if (!list) return;
  const own = ownLinkOf(items, base);
  const example = own?.found.find(({ item }) => anchor && item.contains(anchor)) ?? own?.found[0];
  if (!own || !example) return list.path.length === 1 ? scriptedTitle(items, base) : undefined;
  const proposal = opening(example.link, { ...list, root: example.item }, context, { selector: own.selector });
  const opens = proposal?.edit?.opens;
  if (opens) opens.choices.push(...otherLinks(example, items, base));
  return proposal;
}

const innermostList = (page: PageType, document: Document) =>
  placeScopes(page, [document]).findLast(({ path, roots }) => path.length && roots.length);

/** The other links that the example's item has, each address once. */
function otherLinks(example: Found, items: Element[], base: string): LinkChoice[] {
  const seen = new Set([example.url]);
  const slots = linkSlotsOf(items, base).filter(({ found }) => found.length >= Math.min(items.length, 24) / 2);
  const known = slots.toSorted((a, b) => Number(!a.evidence) - Number(!b.evidence));
  const choices = known.values().flatMap((slot) => {
    const { link, url } = slot.found.find(({ item }) => item === example.item) ?? (slot.found[0] as Found);
    if (seen.has(url) || isDocument(url) || slot.found.some((each) => each.url === example.url)) return [];
    seen.add(url);
    return [{ selector: writeLink(slot, items, base).selector, label: labelOf(link), url }];
  });
  return choices.take(MOST_OTHER_LINKS).toArray();
}

/** A click on a title may as well tick the item off, so its markup must say that it leads to a page. */
function scriptedTitle([item]: Element[], base: string): Proposal | undefined {
  const title = item && titleOf(item);
  if (!title || title.closest('button, input, label') || actionOfClick(title, base)) return;
  const leads = lineage(title, item.parentElement).some((each) => {
    const address =
      each.matches('[data-href], [data-url], [onclick*=location], [onclick*="open("]') &&
      readValue(each, 'link:any', base);
    return address ? !actionAt(address) : each.matches('[role=link]');
  });
  return leads ? byScript(title, base) : undefined;
}

const labelOf = (link: Element) =>
  shorten((labelOn(link) || (link.querySelector('img') ? 'picture' : 'icon')).split('\n')[0] ?? '', 30);

/** For an element without an address. Gives the edit for the address that a click on it turns out to open. */
export function openByScript(element: Element, context: PickContext): (url: string) => Edit | undefined {
  const home = homeOf(element, placeScopes(context.page, [context.document]));
  const { selector } = fieldSelector(element, home.root, home.roots);
  return (url) => opening(element, home, context, { clickedTo: url, selector })?.edit;
}

function opening(
  anchor: Element,
  home: Home,
  context: PickContext,
  { clickedTo, selector = linkSelector(anchor, home) }: { clickedTo?: string; selector?: string } = {},
): Proposal | undefined {
  const { document, url: here, page, aim, types } = context;
  const url = clickedTo ?? linkOf(anchor, baseOf(document, here));
  if (!url || !isWebAddress(url) || (!clickedTo && normalise(url) === normalise(here))) return;
  const action = actionOf(anchor, url) || undefined;
  if (!clickedTo && isDocument(url)) return { ...saving(anchor, home, selector, context), action };
  const type = (aim.at === 'link' && aim.to) || unusedName(pageNameFor(url), types);
  const link: Link = { selector, to: type, ...(clickedTo && { by: 'click' }) };
  const matches = matchesIn(home.roots, link).flat();
  const says = `The run will open ${matches.length > 1 ? `each of the ${count(matches.length, 'link')}` : 'this link'}.`;
  const label = labelOf(anchor);
  const opens = { type, url, label, path: home.path, choices: [{ selector, label, url }] };
  const edit = { page: withLink(page, home.path, link), opens, says };
  return { effect: 'take', label: `${count(matches.length, 'link')}, ${shortPath(url)}`, matches, edit, action };
}

/** A document has nothing to pick. A column of its address saves it. */
function saving(
  anchor: Element,
  { path, scope, root, roots }: Home,
  selector: string,
  { page, names }: PickContext,
): Proposal {
  const isIts = (field: Field) =>
    field.read === 'link' &&
    matchesIn([root], field)
      .flat()
      .some((node) => anchorOf(node) === anchor);
  const known = scope.fields?.find(isIts);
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
  const items = (innermostList(page, document)?.roots ?? []).slice(0, 10) as Element[];
  const base = baseOf(document, url);
  const [slot] = linkSlotsOf(items, base);
  return !!slot?.evidence && isDocument(slot.found[0]?.url ?? '');
}

function linkSelector(anchor: Element, { root, roots }: Home): string {
  return anchor.contains(root) ? ':scope' : fieldSelector(anchor, root, roots).selector;
}

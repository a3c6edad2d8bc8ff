import { shareOf } from '../../core/base/collections';
import { isDocumentAddress } from '../../core/base/file-names';
import { count, shorten, unusedName } from '../../core/base/text';
import type { Field, Link, PageType } from '../../core/recipe/schema';
import { actionOfAddress } from '../../core/url/actions';
import { isWebAddress, normaliseAddress, pathOf } from '../../core/url/address';
import { findDetailLink, generateItemLink } from '../detect/links/detail-link';
import type { LinkInItem } from '../detect/links/link-names';
import { rankLinkSlots } from '../detect/links/link-slots';
import { findPaneControls } from '../detect/links/pane-control';
import { itemTitleOf } from '../detect/signals/item-title';
import { linkedNameOf } from '../detect/single/linked-item';
import { anchorOf, baseUrlOf, linkUrlOf } from '../dom/link';
import { elementOf, selfAndAncestors } from '../dom/traversal';
import { fieldSelector } from '../selector-gen/field-selector';
import { accountActionOf, accountActionOfClick, labelOfControl } from '../values/account-action';
import { readValue } from '../values/read-value';
import { mayOpenPage, SCRIPT_LINK } from '../values/script-link';
import { changeScope, pageNameFor, withLink } from './edit-page';
import { type EnclosingScope, findEnclosingScope } from './enclosing-scope';
import { type LinkChoice, noProposal, type PageEdit, type PickContext, type PickProposal } from './proposal';
import { matchesPerRoot, resolveScopes } from './resolved-scopes';

const MAX_OTHER_LINKS = 4;

export const shortPath = (address: string) => shorten(pathOf(address), 48);

export function proposeLink(element: Element, enclosing: EnclosingScope, context: PickContext): PickProposal {
  const anchor = anchorOf(element);
  return (
    (anchor && proposeOpening(anchor, enclosing, context)) ??
    (enclosing.path.length === 1
      ? proposeClickToOpen(element, baseUrlOf(context.document, context.url))
      : noProposal('Point at a link'))
  );
}

const proposeClickToOpen = (element: Element, base: string): PickProposal => ({
  effect: 'take',
  label: 'Open what a click here opens',
  matches: [element],
  clickToResolve: element,
  action: accountActionOfClick(element, base),
});

/** Proposes the link for "Open each item". If no link is known to be safe, the person must point at one. */
export function proposeOpenEachItem(context: PickContext): PickProposal | undefined {
  const { document, page, anchor, url } = context;
  const list = innermostList(page, document);
  const [items, base] = [(list?.roots ?? []) as Element[], baseUrlOf(document, url)];
  if (!list) return;
  const own = findDetailLink(items, base);
  const example = own?.links.find(({ item }) => anchor && item.contains(anchor)) ?? own?.links[0];
  const proposal =
    own &&
    example &&
    proposeOpening(example.link, { ...list, root: example.item }, context, { selector: own.selector });
  if (!proposal)
    return list.path.length === 1 ? (proposeClickOnTitle(items, base) ?? proposePaneControl(items, base)) : undefined;
  const opens = proposal.edit?.opens;
  if (opens) opens.choices.push(...otherLinks(example, items, base));
  return proposal;
}

function proposePaneControl(items: Element[], base: string): PickProposal | undefined {
  const [control, ...otherExamples] = findPaneControls(items, base);
  return control && { ...proposeClickToOpen(control, base), otherExamples };
}

const innermostList = (page: PageType, document: Document) =>
  resolveScopes(page, [document]).findLast(({ path, roots }) => path.length && roots.length);

/** Returns the other links of the example's item, one for each address. */
function otherLinks(example: LinkInItem, items: Element[], base: string): LinkChoice[] {
  const seen = new Set([example.url]);
  const slots = rankLinkSlots(items, base).filter(({ links: found }) => found.length >= Math.min(items.length, 24) / 2);
  const known = slots.toSorted((a, b) => Number(!a.evidence) - Number(!b.evidence));
  const choices = known.values().flatMap((slot) => {
    const { link, url } = slot.links.find(({ item }) => item === example.item) ?? (slot.links[0] as LinkInItem);
    if (seen.has(url) || isDocumentAddress(url) || slot.links.some((each) => each.url === example.url)) return [];
    seen.add(url);
    return [
      {
        selector: generateItemLink(slot, items, base).selector,
        label: shortLabelOf(link),
        url,
        isKnownPage: !!slot.evidence,
      },
    ];
  });
  return choices.take(MAX_OTHER_LINKS).toArray();
}

/**
 * Proposes to click the title only if its markup shows that it navigates, because a click could also tick the item off.
 */
function proposeClickOnTitle([item]: Element[], base: string): PickProposal | undefined {
  const title = item && itemTitleOf(item);
  if (!title || title.closest('button, input, label') || accountActionOfClick(title, base)) return;
  const link = title.closest(SCRIPT_LINK) ?? title.querySelector(SCRIPT_LINK);
  if (link && mayOpenPage(link)) return proposeClickToOpen(link, base);
  const navigates = selfAndAncestors(title, item.parentElement).some((each) => {
    const address =
      each.matches('[data-href], [data-url], [onclick*=location], [onclick*="open("]') &&
      readValue(each, 'link:any', base);
    return address ? !actionOfAddress(address) : each.matches('[role=link]');
  });
  return navigates ? proposeClickToOpen(title, base) : undefined;
}

const shortLabelOf = (link: Element) =>
  shorten((labelOfControl(link) || (link.querySelector('img') ? 'picture' : 'icon')).split('\n')[0] ?? '', 30);

/** Returns a function that makes the edit for an element without an address, once a click has shown what it opens. */
export function prepareClickToOpen(element: Element, context: PickContext): (url: string) => PageEdit | undefined {
  const enclosing = findEnclosingScope(element, resolveScopes(context.page, [context.document]));
  const { selector } = fieldSelector(element, enclosing.root, enclosing.roots);
  return (url) => proposeOpening(element, enclosing, context, { clickedTo: url, selector })?.edit;
}

function proposeOpening(
  anchor: Element,
  enclosing: EnclosingScope,
  context: PickContext,
  { clickedTo, selector = linkSelector(anchor, enclosing) }: { clickedTo?: string; selector?: string } = {},
): PickProposal | undefined {
  const { document, url: pageUrl, page, aim, pageTypeNames } = context;
  const url = clickedTo ?? linkUrlOf(anchor, baseUrlOf(document, pageUrl));
  if (!url || !isWebAddress(url) || (!clickedTo && normaliseAddress(url) === normaliseAddress(pageUrl))) return;
  const action = accountActionOf(anchor, url) || undefined;
  if (!clickedTo && isDocumentAddress(url))
    return { ...proposeSavingFile(anchor, enclosing, selector, context), action };
  const type = (aim.at === 'link' && aim.to) || unusedName(pageNameFor(url), pageTypeNames);
  const link: Link = { selector, to: type, ...(clickedTo && { by: 'click' }) };
  const matches = matchesPerRoot(enclosing.roots, link).flat();
  const message = `The run will open ${matches.length > 1 ? `each of the ${count(matches.length, 'link')}` : 'this link'}.`;
  const label = shortLabelOf(anchor);
  const name = linkedNameOf(anchor, matches.map(elementOf));
  const slots = enclosing.path.length ? rankLinkSlots(enclosing.roots as Element[], baseUrlOf(document, pageUrl)) : [];
  const opened = new Set(matches.map(anchorOf));
  const isKnownPage = slots.some(
    ({ evidence, links }) => evidence && shareOf(links, (each) => opened.has(each.link)) > 0.5,
  );
  const choice = { selector, label, url, isKnownPage };
  const opens = { type, url, label, name, isKnownPage, path: enclosing.path, choices: [choice] };
  const edit = { page: withLink(page, enclosing.path, link), opens, message };
  return { effect: 'take', label: `${count(matches.length, 'link')}, ${shortPath(url)}`, matches, edit, action };
}

/** Proposes a column that saves the linked file, since a document has no values to pick. */
function proposeSavingFile(
  anchor: Element,
  { path, scope, root, roots }: EnclosingScope,
  selector: string,
  { page, columnNames }: PickContext,
): PickProposal {
  const readsThisLink = (field: Field) =>
    field.read === 'link' &&
    matchesPerRoot([root], field)
      .flat()
      .some((node) => anchorOf(node) === anchor);
  const known = scope.fields?.find(readsThisLink);
  const field: Field = {
    ...(known ?? { name: unusedName('document', columnNames), selector, read: 'link' }),
    save: true,
  };
  const fields = known
    ? scope.fields?.map((each) => (each === known ? field : each))
    : [...(scope.fields ?? []), field];
  const matches = matchesPerRoot(roots, field).flat();
  const edit = {
    page: changeScope(page, path, (changed) => Object.assign(changed, { fields })),
    column: field.name,
    message: 'The run will save each file under Downloads, and put its name in the row.',
  };
  return {
    effect: 'take',
    label: `Save ${matches.length > 1 ? count(matches.length, 'file') : 'this file'}`,
    matches,
    edit,
  };
}

/** True if "Open each item" would lead to documents. */
export function itemsAreFiles(document: Document, page: PageType, url: string): boolean {
  const items = (innermostList(page, document)?.roots ?? []).slice(0, 10) as Element[];
  const base = baseUrlOf(document, url);
  const [slot] = rankLinkSlots(items, base);
  return !!slot?.evidence && isDocumentAddress(slot.links[0]?.url ?? '');
}

function linkSelector(anchor: Element, { root, roots }: EnclosingScope): string {
  return anchor.contains(root) ? ':scope' : fieldSelector(anchor, root, roots).selector;
}

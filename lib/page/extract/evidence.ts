import type { AuditMode, ListEvidence } from '../../core/model/list-evidence';
import type { ScopeValues, Value } from '../../core/model/values';
import type { PageType } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { isWebAddress } from '../../core/url/address';
import { isLaterPage, pageStepBetween } from '../../core/url/page-step';
import { auditData, withDataPaging } from '../audit/audit-data';
import { auditPage } from '../audit/audit-page';
import { findMissedInItems, findMissedInPage } from '../audit/missed-values';
import type { ParsedSource } from '../formats/source';
import { selectElements } from '../select/select';
import { type ListItem, type ScopeReader, selectItems } from './scope-reader';

/** A selector with one of these means to take only some of the items, so the site's total is not its own. */
const SUBSET = /:(contains|lt|gt|eq|nth|first|last|even|odd)\b|\[\?|\[\d*:\d*\]|contains\((\.|text)|position\(/;

/** These parts of a selector choose the list's container or leave out its header. */
const NOT_A_SUBSET = /:not\([^()]*(\([^()]*\))?\)|:gt\(0\)|:nth-child\(n ?\+ ?2\)|:(nth-[a-z-]+|eq)\(\d+\)(?= +[^ ,])/g;

export const isHtml = (source: ParsedSource): source is Document =>
  source instanceof Document && source.contentType === 'text/html';

interface Options {
  audit?: AuditMode;
  isRendered?: boolean;
  linkHeaderUrl?: string;
}

/** Audits the page's first list, if its mode asks for that. `next` is the address that the recipe goes on to. */
export function collectEvidence(
  source: ParsedSource,
  page: PageType,
  { url, matchCounts }: ScopeReader,
  next: string | null,
  { audit, isRendered, linkHeaderUrl }: Options,
): ListEvidence | undefined {
  if (!audit) return;
  const [list] = page.lists ?? [];

  let evidence: ListEvidence;
  if (list && (!isHtml(source) || splitJsonPath(list.selector))) {
    const items = matchCounts.get(list) ?? 0;
    evidence = auditData(source, list, items, url, linkHeaderUrl);
    if (!next && !isHtml(source)) evidence = withDataPaging(evidence, source, list, items, { url, linkHeaderUrl });
  } else if (!isHtml(source) || (list && !matchCounts.get(list))) return;
  // A page that leads on to a higher page number is not the last, and the last one shows what was passed over.
  else if (audit === 'at-end' && next && isWebAddress(next) && isStepForward(url, next)) return;
  else
    evidence = auditPage(source, listElementsOf(source, page), url, {
      followed: next,
      trustsButtons: isRendered || audit === 'at-end',
    });
  return !list || SUBSET.test(list.selector.replace(NOT_A_SUBSET, '')) ? { ...evidence, total: undefined } : evidence;
}

function isStepForward(url: string, next: string): boolean {
  const { samePath, forward } = pageStepBetween(url, next);
  return (samePath && forward) || isLaterPage(url, next);
}

/** Returns the elements that give the page's rows: the items of its first list, or else its set of links. */
function listElementsOf(document: Document, { lists: [list] = [], links = [] }: PageType): Element[] {
  const selector = links.find(({ all }) => all)?.selector;
  if (!list) return selector && !splitJsonPath(selector) ? selectElements(document, selector) : [];
  return selectItems(document, list);
}

/** `listed` holds the items of each of the page's lists, and `own` the values of its fields. */
export function findMissedValues(
  document: Document,
  { lists = [], fields = [] }: PageType,
  listed: [ListItem, ScopeValues][][],
  own: Value[],
): string[] {
  const inItems = lists.flatMap((list, i) =>
    findMissedInItems(
      (listed[i] ?? []).filter((item): item is [Element, ScopeValues] => item[0] instanceof Element),
      list,
    ),
  );
  // Beside a list, a price or a label is more likely an item's than the page's.
  return lists.length ? inItems : findMissedInPage(document, fields, own);
}

import type { AuditMode, ListEvidence } from '../../core/model/list-evidence';
import type { PageType } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { isWebAddress } from '../../core/url/address';
import { isLaterPage } from '../../core/url/page-step';
import { auditData } from '../audit/audit-data';
import { auditPage } from '../audit/audit-page';
import type { ParsedSource } from '../formats/source';
import { selectElements } from '../select/select';
import { type ScopeReader, selectItems } from './scope-reader';

/** A selector with one of these means to take only some of the items, so the site's total is not its own. */
const SUBSET = /:(contains|lt|gt|eq|nth|first|last|even|odd)\b|\[\?|\[\d*:\d*\]|contains\((\.|text)|position\(/;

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
  const isHtml = source instanceof Document && source.contentType === 'text/html';
  let evidence: ListEvidence;
  if (list && (!isHtml || splitJsonPath(list.selector)))
    evidence = auditData(source, list, matchCounts.get(list) ?? 0, url, linkHeaderUrl);
  else if (!isHtml || (list && !matchCounts.get(list))) return;
  // A page that leads on to a higher page number is not the last, and the last one shows what was passed over.
  else if (audit === 'at-end' && next && isWebAddress(next) && isLaterPage(url, next)) return;
  else
    evidence = auditPage(source, listElementsOf(source, page), url, {
      followed: next,
      trustsButtons: isRendered || audit === 'at-end',
    });
  return !list || SUBSET.test(list.selector) ? { ...evidence, total: undefined } : evidence;
}

/** Returns the elements that give the page's rows: the items of its first list, or else its set of links. */
function listElementsOf(document: Document, { lists: [list] = [], links = [] }: PageType): Element[] {
  const selector = links.find(({ all }) => all)?.selector;
  if (!list) return selector && !splitJsonPath(selector) ? selectElements(document, selector) : [];
  return selectItems(document, list);
}

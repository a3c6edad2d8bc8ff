import { shareOf } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import { readsAs } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { collapseWhitespace } from '../../dom/whitespace';
import { isXPath } from '../../select/xpath';
import type { Detection } from '../detect';
import { contentPartsOf, ownText } from '../signals/content-parts';
import { findLabelledValues } from '../single/labelled-values';
import { mainContentParts } from '../single/visible-values';
import { areTemplateSections, counterpartOf } from './counterparts';
import { type FieldRoot, fieldMatches, fieldText, pageRootOf, shownNodes, widenField } from './field-values';
import { distinctName } from './merge-lists';
import type { SampledPage } from './sampled-page';
import { holdOnPages } from './selector-across';
import { siteContactsOf, withoutSiteContacts } from './site-contacts';
import { findVaryingBlocks } from './varying-blocks';

/** Further blocks that differ are suggested one by one. */
const MAX_GAINED_FIELDS = 4;
/** A text this long is not part of another by chance. */
const MIN_CONTAINED_LENGTH = 20;
/** Each item has its own of these, so one that is the same on every page is the site's. */
const OWN_NAMES = ['title', 'full title', 'description', 'text', 'image'];
/** These may be the same for several items, wherever they stand. */
const SHARED_NAMES = ['author', 'date', 'price'];

/**
 * Returns the fields of an item's page, as several of those pages show them. What repeats around the content is the
 * site's frame, and what differs is data. `pages` and `detections` begin with the page that the person is on.
 */
export function findItemFields(pages: SampledPage[], detections: Detection[]): { offered: Field[]; further: Field[] } {
  const roots = pages.map(pageRootOf);
  const documents = pages.map(({ document }) => document);
  const othersThan = (i: number) => documents.toSpliced(i, 1);
  const textsOf = (field: Field) => roots.map((at) => fieldText(field, at));
  const content = contentRootOf(documents);
  // One long description does not make articles of a kind of page.
  const areArticles = shareOf(detections, ({ page }) => page.fields?.some(({ read }) => read === 'article')) >= 0.5;

  const hasContacts = detections.some(({ page }) => page.fields?.some(({ read }) => readsAs(read, 'contact')));
  const ofSite = hasContacts ? siteContactsOf(roots) : undefined;

  function isFrame(field: Field): boolean {
    if (new Set(textsOf(field)).size > 1 || field.read === 'value') return false;
    if (readsAs(field.read, 'contact')) return true;
    if (OWN_NAMES.includes(field.name)) return !/^data:[A-Z]/.test(field.read ?? '') || field.name.endsWith('title');
    const [match] = shownNodes(field, roots[0] as FieldRoot);
    return !!match && !content?.contains(match) && !SHARED_NAMES.includes(field.name);
  }

  /** True for words that begin a sentence in one item's text, and only look like a label. */
  function isInSentence(field: Field, i: number): boolean {
    const [match] = fieldMatches(field, roots[i] as FieldRoot);
    const isLabelled = field.read === 'pairs' || isXPath(selectorOf(field));
    if (!match || !isLabelled || textsOf(field).filter(Boolean).length > 1) return false;
    const line = elementOf(match).closest('p, li, ul, ol, td, dd, table, dl');
    const text = line?.matches('p, li, ul, ol') ? (line.closest('ul, ol') ?? line).parentElement : undefined;
    const labelled = (root: Element) =>
      findLabelledValues(root.ownerDocument, new Set()).some(({ target }) => root.contains(target));
    const elsewhere = text ? othersThan(i).flatMap((other) => counterpartOf(text, other) ?? []) : [];
    return elsewhere.length > 0 && !text?.querySelector('h1') && elsewhere.every((each) => !labelled(each));
  }

  const isInRows = (field: Field) =>
    textsOf(field).every((text, i) => Object.values(pages[i]?.row ?? {}).includes(text));

  const fields: Field[] = [];
  /** True if a column, or the row in the list, has the field's text on every page that has it. */
  const isRepeat = (field: Field) =>
    roots.every((at, i) => {
      const text = collapseWhitespace(fieldText(field, at));
      const cells = [...fields.map((each) => fieldText(each, at)), ...Object.values(pages[i]?.row ?? {})];
      const holds = (cell: string) =>
        [cell, ...cell.split(/[\n\t]/)].some((part) => collapseWhitespace(part) === text) ||
        (text.length >= MIN_CONTAINED_LENGTH && collapseWhitespace(cell).includes(text));
      return !text || cells.some(holds);
    });
  const nodesOn = (i: number) => fields.flatMap((field) => shownNodes(field, roots[i] as FieldRoot));

  for (const [i, { page }] of detections.entries()) {
    const at = roots[i] as FieldRoot;
    for (const found of page.fields ?? []) {
      if ((found.read === 'article' && !areArticles) || isInSentence(found, i)) continue;
      if (readsAs(found.read, 'contact') && ofSite?.has(fieldText(found, at))) continue;
      const field = found.read === 'pairs' ? found : holdOnPages(found, documents[i] as Document, othersThan(i));
      if (isFrame(field) || (field.name === 'title' && isInRows(field))) continue;
      const same = fields.findIndex(({ name }) => name === field.name);
      const [match] = shownNodes(field, at);
      const isCovered = i > 0 && (isRepeat(field) || nodesOn(i).some((node) => node.contains(match ?? null)));
      if (isCovered) continue;
      const widened = i > 0 && fields[same] && widenField(fields[same], field, [at], roots.toSpliced(i, 1));
      if (widened) fields[same] = widened;
      else if (same < 0 || !i || field.read === 'pairs')
        fields.push({ ...field, name: distinctName(field.name, fields) });
    }
  }

  const known = fields.length;
  const listColumns = Object.keys(pages[0]?.row ?? {}).map((name) => ({ name }));
  for (const [i, { lists }] of detections.entries()) {
    // Bullet points and the template's own sections repeat too, and are the item's text.
    const records = lists.filter(
      (items) =>
        items.some(
          (item) => contentPartsOf(item, 2).length > 1 || item.querySelector('a[href]') || item.matches('dt, a'),
        ) && !areTemplateSections(items, othersThan(i)),
    );
    const taken = new Set<Node>([...nodesOn(i), ...records.flat()]);
    for (const field of findVaryingBlocks(documents[i] as Document, othersThan(i), taken))
      if (!isRepeat(field)) fields.push({ ...field, name: distinctName(field.name, [...listColumns, ...fields]) });
  }
  const lengthOf = (field: Field) => textsOf(field).join('').length;
  const further = fields
    .slice(known)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(MAX_GAINED_FIELDS);
  const offered = fields.filter((field) => !further.includes(field));
  return { offered: offered.map((field) => withoutSiteContacts(field, roots)), further };
}

/** Returns the smallest element of the first page around all its texts that differ on the others. */
function contentRootOf([own, ...others]: Document[]): Element | undefined {
  const varying = mainContentParts(own as Document).filter((part) =>
    others.some((other) => {
      const counterpart = counterpartOf(part, other);
      return counterpart && ownText(counterpart) !== ownText(part);
    }),
  );
  const [first, last] = [varying[0], varying.at(-1)];
  return first && selfAndAncestors(first).find((each) => each !== first && each.contains(last ?? null));
}

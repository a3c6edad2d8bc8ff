import { unusedName } from '../../../core/base/text';
import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { ELLIPSIS_AT_END } from '../../dom/folds';
import { fullTextOf, textOf } from '../../dom/text';
import { isInsideAny } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { collapseWhitespace } from '../../dom/whitespace';
import { select } from '../../select/select';
import { decodePair } from '../../values/pairs';
import { readValues } from '../../values/read-value';
import { inferField } from '../columns/infer-field';
import { ownText } from '../signals/content-parts';
import { mainHeadingOf } from '../signals/zones';
import { mainContentParts } from './visible-values';

/** A shorter number in an address, such as a page's or a year, may stand on the page by chance. */
const MIN_ID_LENGTH = 5;

/** An item's name, as the link to its page showed it. */
export interface LinkedName {
  text: string;
  /** True if the list cuts some of its names short, so that only their pages have them whole. */
  mayBeCut: boolean;
}

/** Returns the name that one of a list's links shows, unless they all say the same, as "Details" does. */
export function linkedNameOf(link: Element, links: Element[]): LinkedName | undefined {
  if (new Set(links.map(textOf)).size <= links.length / 2) return;
  return { text: textOf(link), mayBeCut: links.some((each) => ELLIPSIS_AT_END.test(fullTextOf(each))) };
}

const ownParts = (document: Document, foreignItems: Set<Element>) =>
  mainContentParts(document).filter((part) => !isInsideAny(part, foreignItems));

/**
 * Returns the place where a detail page repeats the name that its link showed, perhaps cut short. The main heading is
 * preferred, but it may be missing or name only the site.
 */
export function findLinkedName(
  document: Document,
  name: string,
  foreignItems: Set<Element>,
): Element | Text | undefined {
  const start = name.replace(ELLIPSIS_AT_END, '').toLowerCase();
  const heading = mainHeadingOf(document);
  if (kindOf(start) !== 'words' || (heading && textOf(heading).toLowerCase().includes(start))) return heading;
  const isName = (text: string) =>
    name.length > start.length ? text.toLowerCase().startsWith(start) : text.toLowerCase() === start;
  const parts = ownParts(document, foreignItems).filter((part) => isName(ownText(part)) && !part.closest('a'));
  const part = parts.find((each) => each.closest('h2, h3, h4')) ?? parts[0];
  if (!part || textOf(part) === ownText(part)) return part ?? heading;
  // Labels that stand beside the name in its element are no part of it.
  return (
    [...part.childNodes].find((node): node is Text => node instanceof Text && isName(collapseWhitespace(node.data))) ??
    part
  );
}

/** Returns a field for the id in the page's address, if the page shows it and none of `fields` has it as a whole value. */
export function findIdField(
  document: Document,
  url: string,
  fields: Field[],
  foreignItems: Set<Element>,
): Field | undefined {
  const { pathname, searchParams } = new URL(url);
  const ids = [...pathname.split('/'), ...searchParams.values()].filter(
    (part) => part.length >= MIN_ID_LENGTH && /\d/.test(part),
  );
  const shown = ids.length ? ownParts(document, foreignItems).find((part) => ids.includes(textOf(part))) : undefined;
  if (!shown) return;
  const values = fields.flatMap((field) =>
    select(document, selectorOf(field))
      .flatMap((match) => readValues(match, field.read, url))
      .map((value) => (field.read === 'pairs' ? decodePair(String(value))[1] : value)),
  );
  if (values.includes(textOf(shown))) return;
  return {
    ...inferField(shown, document, [document]),
    name: unusedName(
      'id',
      fields.map(({ name }) => name),
    ),
  };
}

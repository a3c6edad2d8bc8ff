import { sample } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import { readsPart } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { memoize } from '../../dom/dom-cache';
import { baseUrlOf } from '../../dom/link';
import type { QueryRoot } from '../../dom/traversal';
import { select, selectElements } from '../../select/select';
import { unionSelector } from '../../selector-gen/combine';
import { readPart } from '../../values/read-part';
import { readableMatches, readValues } from '../../values/read-value';
import type { SampledPage } from './sampled-page';

/** A page or an item that fields are read in. */
export interface FieldRoot {
  root: QueryRoot;
  base: string;
  /** The list's following item. */
  next?: Element;
}

export const pageRootOf = ({ document, url }: SampledPage): FieldRoot => ({
  root: document,
  base: baseUrlOf(document, url),
});

export function itemRootsOf({ document, url }: SampledPage, selector: string, max: number): FieldRoot[] {
  const [items, base] = [selectElements(document, selector), baseUrlOf(document, url)];
  return sample([...items.keys()], max).map((i) => ({ root: items[i] as Element, base, next: items[i + 1] }));
}

export function fieldMatches(field: Field, { root, next }: FieldRoot): Node[] {
  const matches = readableMatches(select(root, selectorOf(field), next), field.read);
  return field.all || field.read === 'pairs' ? matches : matches.slice(0, 1);
}

/** Returns the nodes that show a field's value on a page, which may be only a part of what its selector matches. */
export function shownNodes(field: Field, at: FieldRoot): Node[] {
  const { selector, read } = field;
  const matches = selector ? fieldMatches(field, at) : [];
  return readsPart(read) ? matches.flatMap((match) => readPart(match, read, at.base)?.nodes ?? []) : matches;
}

/** Returns a field's text, with a line for each of several values. It is empty if the field finds nothing. */
export const fieldText = (field: Field, at: FieldRoot): string => textsByRoot(at.root)(field)(at);

/** The cache is worth having, because an article's text is slow to read. */
const textsByRoot = memoize((_: QueryRoot) =>
  memoize((field: Field) => {
    let text: string | undefined;
    return (at: FieldRoot) =>
      (text ??= fieldMatches(field, at)
        .flatMap((match) => readValues(match, field.read, at.base))
        .join('\n'));
  }),
);

/**
 * Returns the field so changed that it also reads what `other` reads in `wanted`, the roots that `other` was made for.
 * No value in the `kept` roots may change. Returns undefined if the two are not the same thing.
 */
export function widenField(field: Field, other: Field, wanted: FieldRoot[], kept: FieldRoot[]): Field | undefined {
  const keeps = (changed: Field, roots: FieldRoot[]) =>
    roots.every((at) => !fieldText(field, at) || fieldText(field, at) === fieldText(changed, at));
  const serves = (changed: Field) =>
    wanted.every((at) =>
      fieldText(other, at)
        ? fieldText(changed, at) === fieldText(other, at)
        : fieldText(changed, at) || !fieldText(field, at),
    );
  if (serves(field)) return field;
  const { selector, read, all, ...rest } = field;
  const replaced: Field = {
    ...rest,
    ...(other.selector && { selector: other.selector }),
    ...(other.read && { read: other.read }),
    ...(other.all && { all: other.all }),
  };
  if (keeps(replaced, kept) && serves(replaced)) return replaced;
  // Two values that one page shows side by side are different things, and one must not fill in for the other.
  const differsOn = (at: FieldRoot) =>
    at.root instanceof Document &&
    fieldText(field, at) &&
    fieldText(other, at) &&
    fieldText(field, at) !== fieldText(other, at);
  const both = read === other.read && !kept.some(differsOn) && unionSelector(selector, other.selector);
  const united = both ? { ...field, selector: both } : undefined;
  return united && keeps(united, [...kept, ...wanted]) && serves(united) ? united : undefined;
}

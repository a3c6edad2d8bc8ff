import { sample, shareOf } from '../../core/base/collections';
import { selectorOf } from '../../core/recipe/field';
import type { Field } from '../../core/recipe/schema';
import { controlField } from '../detect/columns/control-field';
import { inferField } from '../detect/columns/infer-field';
import { contactBlockSelector, lineField } from '../detect/columns/part-selector';
import { holdsOnly } from '../detect/signals/offered-contacts';
import { hasLinesOfFacts, linesOf } from '../dom/lines';
import { baseUrlOf } from '../dom/link';
import { textOf } from '../dom/text';
import { elementOf, type QueryRoot, selfAndAncestors } from '../dom/traversal';
import { select, selectElements } from '../select/select';
import { columnHeaderOf } from '../select/table-header';
import { isXPath } from '../select/xpath';
import { fieldSelector } from '../selector-gen/field-selector';
import { isCertainLabel, labelBefore } from '../selector-gen/labels';
import { type Contact, contactsIn } from '../values/contact/contacts';
import { FORM_CONTROL } from '../values/form-value';

import { firstValue } from '../values/read-value';
import type { PickContext } from './proposal';

const MAX_SAMPLED_ROOTS = 24;
/** A contact value's label, icon and other lines lie within this many levels above it. */
const MAX_BLOCK_DEPTH = 4;

/** Returns the field that a click means: a form control's value, a contact value, a line, or the element itself. */
export function clickedField(target: Element | Text, root: QueryRoot, roots: QueryRoot[], context: PickContext): Field {
  const element = elementOf(target);
  const control = element.closest(FORM_CONTROL) ?? (root instanceof Document && element.closest('label')?.control);
  if (control) return controlField(control, root, roots);
  const base = baseUrlOf(context.document, context.url);
  const plain = inferField(target, root, roots);
  const some = sample(roots, MAX_SAMPLED_ROOTS);
  return contactField(target, plain, root, some, base) ?? clickedLineField(target, root, some, base) ?? plain;
}

function contactField(
  target: Element | Text,
  plain: Field,
  root: QueryRoot,
  roots: QueryRoot[],
  base: string,
): Field | undefined {
  const around = selfAndAncestors(elementOf(target), root.ownerDocument ? root.parentElement : null).slice(
    0,
    MAX_BLOCK_DEPTH,
  );
  const isClicked = ({ kind, nodes, value }: Contact) =>
    target instanceof Text
      ? nodes.includes(target)
      : holdsOnly(target, new Set(nodes)) && (kind !== 'address' || textOf(target).length >= value.length);
  const candidates = around
    .values()
    .map((block) => contactsIn(block, base).filter(isClicked))
    .toArray()
    .findLast(({ length }) => length);
  const contact = candidates?.[0];
  if (!contact || (plain.read === 'image' && contact.kind === 'address')) return;
  const read = `contact:${contact.kind}`;
  const selector = contactBlockSelector(contact, read, root, roots, base);
  if (!selector) return;
  const field = { name: contact.kind, selector, read };
  const valueIn = (each: QueryRoot, which: Field) => firstValue(select(each, selectorOf(which)), which.read, base);
  const isOtherContact = (each: QueryRoot, value: string | null) =>
    each instanceof Element && contactsIn(each, base).some((other) => value?.includes(other.value));
  const agrees = roots.every((each) => {
    const [mine, theirs] = [valueIn(each, field), valueIn(each, plain)];
    return mine ? mine === theirs : !isOtherContact(each, theirs);
  });
  // One page cannot show that a place among look-alikes lasts, but a label does.
  const isProven = roots.length > 2 || contact.kind === 'address' || isXPath(selectorOf(plain));
  if (!agrees || !isProven) return field;
  return contact.label || columnHeaderOf(elementOf(target)) || plain.name === 'title'
    ? plain
    : { ...plain, name: contact.kind };
}

/** Returns the field for a line of bare text, if the same block in the other items has lines of facts too. */
export function clickedLineField(
  target: Element | Text,
  root: QueryRoot,
  roots: QueryRoot[],
  base: string,
): Field | undefined {
  const block = elementOf(target);
  const label = target instanceof Text && labelBefore(target);
  if (
    !(target instanceof Text) ||
    !hasLinesOfFacts(block) ||
    (label && isCertainLabel(label, target) && !isAfterBreak(target))
  )
    return;
  const { selector } = fieldSelector(block, root, roots);
  const blocks = roots.flatMap((each) => selectElements(each, selector).slice(0, 1));
  const line = linesOf(block).find(({ nodes }) => nodes.includes(target));
  return line && shareOf(blocks, hasLinesOfFacts) > 0.7 ? lineField(line, block, selector, blocks, base) : undefined;
}

const isAfterBreak = (text: Text) => text.previousSibling?.nodeName === 'BR';

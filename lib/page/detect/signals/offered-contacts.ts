import type { ContactKind } from '../../../core/recipe/read';
import { linesOf } from '../../dom/lines';
import { PLACEHOLDER_BASE_URL } from '../../dom/link';
import { textOf } from '../../dom/text';
import { kindOfLabel } from '../../values/contact/contact-signs';
import type { Contact } from '../../values/contact/contacts';
import { contactsIn } from '../../values/contact/contacts';

const MAX_CARD_LENGTH = 250;

/** A bare web address is also the source of a story, so it counts only beside other contact values. */
export const isSureContact = ({ kind, isDeclared }: Contact) => isDeclared || kind !== 'website';

export const servesAs = (contact: Contact, kind: ContactKind) =>
  contact.kind === kind || (contact.kind === 'mobile' && kind === 'phone');

/** Returns the value for a kind's column. A mobile number has a column of its own only beside another number. */
export function offeredContact(contacts: Contact[], kind: ContactKind): Contact | undefined {
  const first = (wanted: ContactKind) => contacts.find((each) => each.kind === wanted);
  if (kind === 'mobile') return first('phone') && first(kind);
  return first(kind) ?? contacts.find((each) => servesAs(each, kind));
}

/** True if all the words in a node are these nodes of contact values, or their labels. */
export function holdsOnly(node: Node, shown: Set<Node>): boolean {
  const nodes = node instanceof Element ? linesOf(node).flatMap((line) => line.nodes) : [node];
  const isOther = (each: Node) =>
    /[\p{L}\d]/u.test(each.nodeValue ?? '') &&
    !shown.has(each) &&
    (/\d/.test(each.nodeValue ?? '') || !kindOfLabel(each.nodeValue ?? ''));
  return (shown.has(node) || nodes.some((each) => shown.has(each))) && !nodes.some(isOther);
}

/** True for a short block with a number, an e-mail or a postal address of its own, which is a record and no prose. */
export function isContactCard(element: Element): boolean {
  const text = textOf(element);
  if (text.length > MAX_CARD_LENGTH || !/@|\d{3}/.test(text)) return false;
  return contactsIn(element, PLACEHOLDER_BASE_URL).some(
    ({ kind, isInSentence }) => kind !== 'website' && !isInSentence,
  );
}

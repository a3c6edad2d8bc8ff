import { sample, shareOf } from '../../../core/base/collections';
import { PLACEHOLDER_BASE_URL } from '../../dom/link';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { contactsIn } from '../../values/contact/contacts';
import { FORM_CONTROL } from '../../values/form-value';
import type { Repeat } from './repeats';

const MAX_FACTS = 12;
const MAX_FACT_PARTS = 4;

/**
 * True if repeated elements only share their markup, and each holds another fact about one thing: a phone number, an
 * e-mail address and a website, or the rows of a form.
 */
export function areUnlikeFacts({ items, meanParts }: Repeat, aboutOneThing: boolean): boolean {
  if (meanParts > MAX_FACT_PARTS) return false;
  if (areFormRows(items)) return true;
  if (items.length > MAX_FACTS) return false;
  const contacts = items.map((item) => [...new Set(contactsIn(item, PLACEHOLDER_BASE_URL).map(({ kind }) => kind))]);
  const areMixed = (signs: string[]) => !signs.some((sign) => shareOf(signs, (each) => each === sign) > 0.6);
  if (contacts.some(({ length }) => length > 1)) return false;
  const kinds = contacts.flat();
  if (
    kinds.length > 1 &&
    kinds.length >= items.length / 2 &&
    areMixed(kinds) &&
    new Set(kinds).size > 0.6 * kinds.length
  )
    return true;
  if (!aboutOneThing || meanParts > 2) return false;
  const iconOf = (item: Element) => item.querySelector('i:empty, span:empty, svg')?.outerHTML ?? '';
  const signs = items.map((item, i) => contacts[i]?.[0] ?? `${kindOf(textOf(item))} ${iconOf(item)}`);
  // Links with icons of their own are still a list, of categories or of files.
  const areLinks = items.every((item, i) => !contacts[i]?.length && item.querySelector('a[href]'));
  return (
    (meanParts < 2 && kinds.length > 0) || (!areLinks && areMixed(signs) && new Set(signs).size > 0.6 * signs.length)
  );
}

function areFormRows(items: Element[]): boolean {
  const controls = sample(items, 20).map((item) => item.querySelector(FORM_CONTROL));
  const fields = controls.filter((each) => each && !each.matches('[type=checkbox], [type=radio]')) as Element[];
  const names = fields.map((each) => (each.getAttribute('name') ?? '').replace(/\d+/g, ''));
  return fields.length > controls.length / 2 && new Set(names).size > Math.max(1, 0.7 * names.length);
}

// A site's own number may stand in markup that nothing tells from an entry's. Only its recurring shows whose it is.

import type { ContactKind } from '../../../core/recipe/read';
import { readsAs } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { type Contact, contactsIn } from '../../values/contact/contacts';
import { servesAs } from '../signals/offered-contacts';
import { type FieldRoot, fieldMatches } from './field-values';

const valuesOnAll = (pages: FieldRoot[], contactsOn: (page: FieldRoot) => Contact[]) =>
  pages.map((page) => new Set(contactsOn(page).map(({ value }) => value))).reduce((a, b) => a.intersection(b));

/** Returns the contact values that all these pages show. */
export const siteContactsOf = (pages: FieldRoot[]) =>
  valuesOnAll(pages, ({ root, base }) => contactsIn((root as Document).body, base));

/** Keeps the site's value out of a column whose block holds it too, where it would fill in for an entry that has none. */
export function withoutSiteContacts(field: Field, pages: FieldRoot[]): Field {
  if (!readsAs(field.read, 'contact')) return field;
  const kind = field.read?.split(':')[1] as ContactKind;
  const values = valuesOnAll(pages, (page) =>
    fieldMatches(field, page).flatMap((block) =>
      contactsIn(block as Element, page.base).filter((each) => servesAs(each, kind)),
    ),
  );
  return values.size ? { ...field, clean: Array.from(values, (text) => ({ do: 'replace', text, with: '' })) } : field;
}

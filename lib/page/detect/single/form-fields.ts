import { maxBy } from '../../../core/base/collections';
import type { Field } from '../../../core/recipe/schema';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { byDocumentOrder, containerOf, elementOf } from '../../dom/traversal';
import { select } from '../../select/select';
import { FORM_CONTROL, formValueOf, isSecretControl, radioGroupOf } from '../../values/form-value';
import { withDistinctNames } from '../columns/column-name';
import { controlField, controlNameOf } from '../columns/control-field';
import { inferField } from '../columns/infer-field';
import { zoneWeight } from '../signals/zones';

const MAX_FORM_FIELDS = 40;
const MIN_FILLED_TEXTS = 2;
const SEARCH = '[role=search], search, [type=search], [name=q], [name=s], [name=query], [name*=search i]';
const TEXT_CONTROL = 'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])';

/** Returns the labelled controls of the form that shows a record. A form that waits to be filled in shows none. */
export const recordControlsIn = memoize((document: Document): Element[] => {
  const controls = [...document.querySelectorAll(FORM_CONTROL)].filter(
    (each) => !each.closest(SEARCH) && !isSecretControl(each) && zoneWeight(each.parentElement as Element) === 1,
  );
  const isWritten = (each: Element) => {
    const value = each.matches(TEXT_CONTROL) && formValueOf(each);
    // A quantity starts at 1, and an old form has its prompt as the value.
    return !!value && !/^[01]$/.test(value) && !/value|this\./.test(each.getAttribute('onfocus') ?? '');
  };
  const records = [...Map.groupBy(controls, (each) => each.closest('form')).values()].flatMap((all) => {
    const labelled = all.some(isWritten) ? all.filter((each) => controlNameOf(each)) : [];
    const texts = labelled.filter((each) => each.matches(TEXT_CONTROL));
    const written = texts.filter(isWritten);
    const chosen = labelled.filter((each) => each.querySelector('option[selected]:not(:first-child)'));
    // A contact form may know the visitor's name and e-mail, and waits for the message.
    const awaitsMessage =
      texts.some((each) => each.matches('textarea') && !isWritten(each)) &&
      written.every((each) => /name|mail|phone|tel|subject/i.test(each.getAttribute('name') ?? '')) &&
      texts.some((each) => /message|comment|body|[ei]nquiry/i.test(each.getAttribute('name') ?? ''));
    const isRecord = written.length > 0 && written.length + chosen.length >= MIN_FILLED_TEXTS && !awaitsMessage;
    return isRecord ? { labelled, size: written.length } : [];
  });
  const isFirstOfGroup = (each: Element) => !each.matches('[type=radio]') || radioGroupOf(each)[0] === each;
  return (
    maxBy(records, ({ size }) => size)
      ?.labelled.filter(isFirstOfGroup)
      .slice(0, MAX_FORM_FIELDS) ?? []
  );
});

/** Adds a record's form values under their labels, in place of the fields that read the form's controls as text. */
export function withFormFields(fields: Field[], document: Document): Field[] {
  const isForSale = fields.some(({ name }) => name === 'price');
  const controls = recordControlsIn(document);
  // A product's page has controls too, for the quantity, the dates or a loan.
  if (!controls.length || (isForSale && !controls.some((each) => each.matches('textarea') && formValueOf(each))))
    return fields;
  const form = controls[0]?.closest('form') ?? containerOf(controls);
  // Beside a long text, boxes that are not posted hold an address or a snippet to copy.
  if (fields.some(({ read }) => read === 'article') && !form.matches('form[method=post i]')) return fields;
  const fixed = [...form.querySelectorAll('label')].flatMap((label) => {
    const value = label.nextElementSibling;
    const isReadOnly = value && textOf(value) && !label.parentElement?.querySelector(FORM_CONTROL) && !label.control;
    return isReadOnly && !/passw/i.test(textOf(label)) ? value : [];
  });
  const added = [...controls, ...fixed]
    .sort(byDocumentOrder)
    .map((each) => (each.matches(FORM_CONTROL) ? controlField : inferField)(each, document, [document]));
  const names = new Set(added.map(({ name }) => name.toLowerCase()));
  const rest = fields.filter((field) => {
    const [match] = field.selector ? select(document, field.selector) : [];
    const readsForm = match ? form.contains(match) && !elementOf(match).closest('h1') : field.read === 'article';
    return !readsForm && !names.has(field.name.toLowerCase());
  });
  return withDistinctNames([...rest, ...added]);
}

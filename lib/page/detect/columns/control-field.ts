import { shorten } from '../../../core/base/text';
import type { Field } from '../../../core/recipe/schema';
import { textOf } from '../../dom/text';
import { containerOf, type QueryRoot, selfAndAncestors } from '../../dom/traversal';
import { cssString } from '../../select/css-syntax';
import { select } from '../../select/select';
import { columnHeaderOf } from '../../select/table-header';
import { fieldSelector } from '../../selector-gen/field-selector';
import { labelBefore } from '../../selector-gen/labels';
import { FORM_CONTROL, ownLabelOf, radioGroupOf } from '../../values/form-value';

/** Returns the words that say what a form control holds, without a colon or the mark of a required field. */
export function controlNameOf(control: Element): string {
  const isRadio = control.matches('[type=radio]');
  const start = (isRadio && containerOf(radioGroupOf(control))) || control;
  const legend = isRadio && control.closest('fieldset')?.querySelector('legend');
  const before = selfAndAncestors(start)
    .slice(0, 3)
    .map((each) => labelBefore(each))
    .find((label) => label && !label.querySelector(FORM_CONTROL) && !label.matches(`h2, h3, ${FORM_CONTROL}`));
  const isOnlyGroup =
    legend && legend.parentElement?.querySelectorAll(FORM_CONTROL).length === radioGroupOf(control).length;
  const words = (!isRadio && ownLabelOf(control)) || (isOnlyGroup ? textOf(legend) : before ? textOf(before) : '');
  return words.replace(/[\s:：*]+$|^[\s*]+/g, '');
}

/** Returns the field for a form control. Its `name` is what the server reads, so that outlasts any layout. */
export function controlField(control: Element, root: QueryRoot, roots: QueryRoot[]): Field & { selector: string } {
  const name = control.getAttribute('name') ?? '';
  const type = control.matches('[type=checkbox]') ? '[type=checkbox]' : '';
  const byName =
    name && !/\d{2}/.test(name) && root instanceof Document && `${control.localName}${type}[name=${cssString(name)}]`;
  const matches = byName ? select(root, byName) : [];
  const isSole = control.matches('[type=radio]') ? matches.includes(control) : matches.length === 1;
  const byValue = `${byName}[value=${cssString(control.getAttribute('value') ?? '')}]`;
  const selector =
    byName && isSole
      ? byName
      : byName && type && select(root, byValue)[0] === control
        ? byValue
        : fieldSelector(control, root, roots).selector;
  const words = (root instanceof Element && columnHeaderOf(control)) || controlNameOf(control);
  return {
    name: shorten(words || control.getAttribute('placeholder') || name || 'value', 40),
    selector,
    read: 'value',
  };
}

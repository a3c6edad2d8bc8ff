import { cssString } from '../select/css-syntax';
import { selectElements } from '../select/select';
import { normalizedSpace, xpathString } from '../select/xpath';
import { COST, cheapest, type SelectorCandidate } from './costs';
import { candidateSelectors, positionalSelector } from './paths';
import { isGeneratedName, tagSelectorOf } from './simple-selectors';

/** Returns a selector for one element to act on: a form field, a button, a pane or a frame. */
export function controlSelector(control: Element): string {
  const document = control.ownerDocument;
  const tag = tagSelectorOf(control).css;
  const by = (name: string, cost: number): SelectorCandidate[] => {
    const value = control.getAttribute(name);
    return value && !isGeneratedName(value) ? [{ css: `${tag}[${name}=${cssString(value)}]`, cost }] : [];
  };
  // These show their value, which changes.
  const text = control.matches('select, textarea, [role=combobox], [aria-haspopup=listbox]')
    ? ''
    : normalizedSpace(control);
  const parts = [
    // The server identifies a field by its name, so the name outlasts a redesign.
    ...by('name', COST.testAttribute),
    ...(control.matches('input:is([type=radio], [type=checkbox], [type=submit])') ? by('value', COST.attribute) : []),
    ...['aria-label', 'placeholder', 'title'].flatMap((name) => by(name, COST.attribute)),
    // A button's text identifies it better than its tag, because a page can gain more buttons.
    ...(text && text.length < 40 && /^[a-z-]+$/.test(tag)
      ? [{ css: `//${tag}[normalize-space()=${xpathString(text)}]`, cost: COST.attribute }]
      : []),
    ...candidateSelectors(control, document),
  ];
  const isAlone = ({ css }: SelectorCandidate) => {
    const [first, second] = selectElements(document, css);
    return first === control && !second;
  };
  return (cheapest(parts, 60).find(isAlone) ?? positionalSelector(control, document)).css;
}

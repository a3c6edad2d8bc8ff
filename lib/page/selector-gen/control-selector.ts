import { cssString } from '../select/css';
import { selectElements } from '../select/select';
import { normalizedSpace, xpathString } from '../select/xpath';
import { COST, cheapest, type Part } from './costs';
import { isMachineMade, tagOf } from './names';
import { pathsTo, placeOf } from './paths';

/** A selector for one thing to act on: a field, a button, a pane or a frame. */
export function controlSelector(control: Element): string {
  const document = control.ownerDocument;
  const tag = tagOf(control).css;
  const by = (name: string, cost: number): Part[] => {
    const value = control.getAttribute(name);
    return value && !isMachineMade(value) ? [{ css: `${tag}[${name}=${cssString(value)}]`, cost }] : [];
  };
  const text = control.matches('select, textarea') ? '' : normalizedSpace(control);
  const parts = [
    // The server knows a field by its name, so that outlasts any redesign.
    ...by('name', COST.hook),
    ...(control.matches('input:is([type=radio], [type=checkbox], [type=submit])') ? by('value', COST.attribute) : []),
    ...['aria-label', 'placeholder', 'title'].flatMap((name) => by(name, COST.attribute)),
    // "The only button" is soon not the only one, and what it says is what it does.
    ...(text && text.length < 40 && /^[a-z-]+$/.test(tag)
      ? [{ css: `//${tag}[normalize-space()=${xpathString(text)}]`, cost: COST.attribute }]
      : []),
    ...pathsTo(control, document),
  ];
  const isAlone = ({ css }: Part) => {
    const [first, second] = selectElements(document, css);
    return first === control && !second;
  };
  return (cheapest(parts, 60).find(isAlone) ?? placeOf(control, document)).css;
}

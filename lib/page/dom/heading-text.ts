import { HEADING_EXTRA_NAMES, HEADING_EXTRA_WORDS } from './line-words';
import { nameWords } from './name-words';
import { renderText } from './render-text';
import { textOf } from './text';
import { collapseWhitespace } from './whitespace';

const CONTROLS = 'button, [role=button], a[onclick], a[href="#"], a[href^="javascript:"]';

/** Returns the name that a heading gives its group, without counts, controls or "continued". */
export function headingTextOf(heading: Element): string {
  const without = (isExtra: (part: Element) => boolean) =>
    heading.firstElementChild
      ? renderText(heading, { replace: (part) => (isExtra(part) ? '' : undefined) })
      : textOf(heading);
  const isCount = (part: Element) => HEADING_EXTRA_NAMES.test(nameWords(part));
  // The name itself may be the control that folds its group, or may be drawn as a badge.
  const texts = [(part: Element) => isCount(part) || part.matches(CONTROLS), isCount, () => false]
    .values()
    .map(without);
  const text = texts.find((each) => /[\p{L}\p{N}]/u.test(each)) ?? textOf(heading);
  return collapseWhitespace(text).replace(HEADING_EXTRA_WORDS, '');
}

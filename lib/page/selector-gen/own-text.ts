import { shareOf } from '../../core/base/collections';
import { isFloated, isPositionedAbove } from '../dom/computed-style';
import { textOf } from '../dom/text';
import { childrenOf, type QueryRoot } from '../dom/traversal';
import { selectElements } from '../select/select';
import { toXPaths, UntranslatableError } from '../select/to-xpath';

const MIN_MATCHES = 3;
/** A few matches may have a badge too. */
const MIN_SHARE = 0.8;

function hasOneOwnText(element: Element): boolean {
  const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
  return texts.length === 1 && /\p{L}{2}/u.test(texts[0]?.textContent ?? '');
}

/** True if the styles move each of the element's parts out of the line of its own text. */
function hasTextBesideFloats(element: Element): boolean {
  const parts = childrenOf(element).filter(textOf);
  return (
    parts.length > 0 &&
    // A floated letter is an initial.
    parts.every((part) => textOf(part).length > 1 && (isFloated(part) || isPositionedAbove(part)))
  );
}

/** Returns a selector for the matches' own text, if they have another value, such as a date, floated beside it. */
export function ownTextSelector(selector: string, roots: QueryRoot[]): string | undefined {
  const matches = roots.flatMap((root) => selectElements(root, selector).slice(0, 1));
  if (
    !matches.every(hasOneOwnText) ||
    matches.length < MIN_MATCHES ||
    shareOf(matches, hasTextBesideFloats) < MIN_SHARE
  )
    return;
  try {
    const [path, ...others] = toXPaths(selector).flat();
    return path && !others.length ? `${path.replace(/^self::/, './self::')}/text()[normalize-space()]` : undefined;
  } catch (error) {
    if (!(error instanceof UntranslatableError)) throw error;
  }
}

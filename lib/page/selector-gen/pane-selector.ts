import { selectPanes } from '../select/panes';
import { positionalSelector } from './paths';
import { isGeneratedName } from './simple-selectors';

/** A class for a state or a layout says nothing of what the element is. */
const STATE_CLASS =
  /(^|[-_])(open(ed)?|show(n|ing)?|active|visible|in|fade|enter(ed)?|expanded|collapsing|motion|odd|even)($|[-_])|\d|:/i;

/**
 * Returns a selector for a list's `pane` that also finds the other items' panes, which may not exist yet. So it never
 * goes by a numbered id, and it starts from the item if the pane lies in that or right after it.
 */
export function paneSelector(pane: Element, item: Element, items: Element[]): string {
  if (pane === item) return ':scope';
  const start = item.contains(pane) ? ':scope ' : item.nextElementSibling === pane ? '+ ' : '';
  const tag = CSS.escape(pane.localName);
  const [role, id] = [pane.getAttribute('role'), pane.getAttribute('id')];
  const classes = [...pane.classList].filter((name) => !STATE_CLASS.test(name) && !isGeneratedName(name));
  const compounds = [
    ...(/^(dialog|details|aside)$|-/.test(tag) ? [tag] : []),
    ...(role && /^(dialog|region|tabpanel|complementary)$/.test(role) ? [`[role=${role}]`] : []),
    ...classes.map((name) => `${tag}.${CSS.escape(name)}`),
    ...(id && !start && !/\d/.test(id) && !isGeneratedName(id) ? [`#${CSS.escape(id)}`] : []),
    ...(tag === 'tr' ? ['tr:has(> [colspan]:only-child)', 'tr:has(> [colspan])'] : []),
    ...(start ? [tag] : []),
  ];
  const others = items.filter((each) => !pane.contains(each));
  const findsPane = (selector: string) => {
    const matches = selectPanes(item, selector);
    const isOther = (match: Element) => match !== pane && (match.contains(pane) || pane.contains(match) || !!start);
    const takesItem = others.some((each) =>
      (start ? selectPanes(each, selector) : matches).some((match) => others.some((other) => match.contains(other))),
    );
    return matches.includes(pane) && !matches.some(isOther) && !takesItem;
  };
  const found = compounds.map((compound) => start + compound).find(findsPane);
  if (found) return found;
  if (!item.contains(pane)) return positionalSelector(pane, pane.ownerDocument).css;
  return positionalSelector(pane, item).css.replace(/^(?!:scope|>)/, ':scope ');
}

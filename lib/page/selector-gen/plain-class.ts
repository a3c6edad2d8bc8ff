import { memoize } from '../dom/dom-cache';

const placeOf = (link: Element) => link.parentElement?.closest('[class]')?.classList[0] ?? '';

/**
 * Returns the class that other links have in this one's place, if its own class is a variant of that. A forum may give
 * `user-coloured` to a moderator's name, in place of `user`.
 */
export function plainClassOf(element: Element): string | undefined {
  const plain = element.localName === 'a' && /^([a-z]+)[-_]+[a-z]+$/i.exec(element.className)?.[1];
  if (!plain) return;
  const isBeside = !!element.parentElement?.querySelector(`a.${plain}`);
  return !isBeside && placesOfClass(element.ownerDocument)(plain).has(placeOf(element)) ? plain : undefined;
}

const placesOfClass = memoize((document: Document) =>
  memoize((name: string) => new Set(Array.from(document.querySelectorAll(`a.${name}`), placeOf))),
);

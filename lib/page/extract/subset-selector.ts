const BY_PLACE_OR_TEXT = /:(contains|lt|gt|eq|nth|first|last|even|odd)\b/;
const PATH_FILTER = /\[\?|\[\d*:\d*\]|contains\((\.|text)|position\(/;
/** These parts of a selector choose the list's container or leave out its header. */
const NOT_A_SUBSET = /:not\([^()]*(\([^()]*\))?\)|:gt\(0\)|:nth-child\(n ?\+ ?2\)|:(nth-[a-z-]+|eq)\(\d+\)(?= +[^ ,])/g;

/** True if a selector means to take only some of the items, so that the site's total is not its own. */
export function selectsSubset(selector: string): boolean {
  const rest = selector.replace(NOT_A_SUBSET, '');
  return BY_PLACE_OR_TEXT.test(rest) || PATH_FILTER.test(rest);
}

/** True if a selector leaves out any of the items' siblings on purpose, be it only a header or an advert. */
export const excludesSiblings = (selector: string) =>
  BY_PLACE_OR_TEXT.test(selector) || /:(not|has)\b|^[./(].*\[(?!@class)/.test(selector);

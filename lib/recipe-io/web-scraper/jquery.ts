/** A Web Scraper selector, split at its commas. The parts match one after another. */
export type SelectorParts = string[];

export const SCOPE_ITSELF: SelectorParts = [':scope'];

export function splitSelector(selector: string): SelectorParts {
  const parts = [''];
  let depth = 0;
  for (const [token] of selector.matchAll(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts
    .map((part) =>
      part
        .trim()
        .replace(/^_parent_$/, ':scope')
        .replace(/(?<!\\)[>+~]$/, '$& *'),
    )
    .filter(Boolean);
}

/** Joins the parts in a recipe's syntax. */
export const joinSelector = (parts: SelectorParts) =>
  parts.map((part, i) => (i > 0 && /^[>+~]/.test(part) ? `:scope ${part}` : part)).join(' || ');

/** Wraps the parts in one :is(), so that more can be appended. */
export const asOneSelector = (parts: SelectorParts) =>
  parts.length > 1 ? `:is(${joinSelector(parts)})` : (parts[0] ?? '');

export const withFirstPseudo = (parts: SelectorParts) => `${asOneSelector(parts)}:first`;

/** Returns the parts as searched from what `outer` matches. */
export function scopedTo(outer: string | undefined, parts: SelectorParts): SelectorParts {
  return outer ? parts.map((part) => (part === ':scope' ? outer : `${outer} ${part}`)) : parts;
}

/** A fetched page has no layout, frames or shadow roots. */
export const needsLayout = (parts: SelectorParts) =>
  parts.some((part) => /:(visible|hidden|iframe|shadow-root)\b/.test(part));

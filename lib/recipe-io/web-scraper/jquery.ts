/** A selector of Web Scraper, as its parts between commas. They match one after another. */
export type Parts = string[];

export const SELF: Parts = [':scope'];

export function partsOf(selector: string): Parts {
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

/** As a recipe writes it. */
export const written = (parts: Parts) =>
  parts.map((part, i) => (i > 0 && /^[>+~]/.test(part) ? `:scope ${part}` : part)).join(' || ');

/** All the parts as one, so that something can follow. */
export const asOne = (parts: Parts) => (parts.length > 1 ? `:is(${written(parts)})` : (parts[0] ?? ''));

export const firstOf = (parts: Parts) => `${asOne(parts)}:first`;

/** The parts, searched from what `outer` matches. */
export function inside(outer: string | undefined, parts: Parts): Parts {
  return outer ? parts.map((part) => (part === ':scope' ? outer : `${outer} ${part}`)) : parts;
}

/** A fetched page has no layout, frames or shadow roots. */
export const needsDrawing = (parts: Parts) => parts.some((part) => /:(visible|hidden|iframe|shadow-root)\b/.test(part));

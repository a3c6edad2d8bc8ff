import { selectorOf } from '../../core/recipe/field';
import { readsAs, readsWholeScope } from '../../core/recipe/read';
import type { Field, Recipe, Scope } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { firstStartPageOf } from '../../core/recipe/start';
import { nativeChains } from '../../page/select/css';
import { toXPaths, UntranslatableError } from '../../page/select/to-xpath';
import { isXPath } from '../../page/select/xpath';

/** A list or a column, with the selectors that lead to it from its page. */
export interface ColumnSelector {
  type: string;
  /** This is absent for a list. */
  field?: Field;
  selectors: string[];
}

export function columnSelectorsOf({ pages }: Recipe): ColumnSelector[] {
  const inScope = (type: string, scope: Scope, above: string[]): ColumnSelector[] => [
    ...(scope.fields ?? []).map((field) => ({ type, field, selectors: [...above, selectorOf(field)] })),
    ...(scope.lists ?? []).flatMap((list) => {
      const selectors = [...above, list.selector];
      return [{ type, selectors }, ...inScope(type, list, selectors)];
    }),
  ];
  return Object.entries(pages).flatMap(([type, page]) => inScope(type, page, []));
}

function assertTranslatable({ field, selectors }: ColumnSelector): void {
  if (readsWholeScope(field?.read) || field?.read === 'pairs')
    throw new UntranslatableError('Gleaner works it out, and no one element holds it');
  if (selectors.some(splitJsonPath)) throw new UntranslatableError('it reads JSON');
}

/** Returns a selector for `querySelectorAll` on the page. */
export function cssOf(column: ColumnSelector): string {
  assertTranslatable(column);
  const chains = column.selectors.reduce(
    (outers, selector) => {
      const own = isXPath(selector) ? undefined : nativeChains(selector);
      if (!own) throw new UntranslatableError('it goes by words or places, which only XPath can');
      const joined = (outer: string, chain: string) =>
        chain.startsWith(':scope')
          ? (outer || ':root') + chain.slice(6)
          : `${outer || (/^[>+~]/.test(chain) ? ':root' : '')} ${chain}`.trim();
      return outers.flatMap((outer) => own.map((chain) => joined(outer, chain)));
    },
    [''],
  );
  return chains.join(', ');
}

const ENDINGS: Record<string, (path: string) => string[]> = {
  link: (path) =>
    /[/:]a(\[[^/]*)?$/.test(path)
      ? [`${path}/@href`]
      : [`${path}/ancestor-or-self::a[1]/@href`, `${path}/descendant::a[1]/@href`],
  image: (path) => [`${path}/descendant-or-self::img[1]/@src`],
};

/** Returns a path from the page's root. It ends at the attribute, for a column that reads one. */
export function xpathOf(column: ColumnSelector): string {
  assertTranslatable(column);
  const { read = 'text', all } = column.field ?? {};
  const paths = column.selectors.reduce(
    (outers, selector, i) => {
      const own = toXPaths(selector).flat().flatMap(unionParts);
      const isFirst = !!column.field && !all && i === column.selectors.length - 1;
      return outers.flatMap((outer) =>
        own.map((path) => joined(outer, isFirst && own.length === 1 ? firstOnly(path, !outer) : path)),
      );
    },
    [''],
  );
  const ending =
    ENDINGS[read.replace(':src', '')] ?? ((path) => [readsAs(read, 'attribute') ? `${path}/${read}` : path]);
  return paths.flatMap((path) => (/\/@[^/\]]+$/.test(path) ? path : ending(path))).join(' | ');
}

/** Blanks a path's brackets and strings, so that only its own separators are left. */
function outline(path: string): string {
  let depth = 0;
  return path.replace(/"[^"]*"|'[^']*'|./gs, (token) => {
    if (token === '[' || token === '(') depth++;
    const shown = depth === 0 && token.length === 1 ? token : ' '.repeat(token.length);
    if (token === ']' || token === ')') depth--;
    return shown;
  });
}

function unionParts(path: string): string[] {
  const at = outline(path).indexOf('|');
  return at < 0 ? [path.trim()] : [path.slice(0, at).trim(), ...unionParts(path.slice(at + 1))];
}

/** In an item, XPath 1.0 can take the first match only of a single step. */
function firstOnly(path: string, onPage: boolean): string {
  if (onPage) return `(${path})[1]`;
  return /^\.\/\/[^/]*$/.test(outline(path)) ? `./descendant::${path.slice(3)}[1]` : path;
}

function joined(outer: string, path: string): string {
  if (!outer)
    return path.replace(
      /^(\(*)\.(\/\/|\/|(?=\)|$))/,
      (_, open, step) => open + (step === '//' ? step : `/html${step}`),
    );
  if (/^[(/]/.test(path)) throw new UntranslatableError('it counts places in each item, which one XPath cannot');
  return path === '.' ? outer : `${outer}/${path.replace(/^\.\//, '')}`;
}

/** Returns a Google Sheets formula. A page other than the first takes its address from the cell A2. */
export function formulaOf(column: ColumnSelector, recipe: Recipe): string {
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const url = column.type === recipe.start.page && recipe.start.urls ? firstStartPageOf(recipe) : undefined;
  return `=IMPORTXML(${url ? quoted(url) : 'A2'}, ${quoted(xpathOf(column))})`;
}

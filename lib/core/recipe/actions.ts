import { actionNamedIn, actionOfAddress } from '../url/actions';
import { ADDRESS_RANGE } from './ranges';
import type { PageType, Recipe } from './schema';
import { fieldsIn, linksIn, scopesIn } from './scopes';

/** The run checks every address. This is only so that the person can be asked before it. */
const STARTS_CHECKED = 1000;

/** The actions that a recipe's own text shows: in its start addresses, and in what it opens and clicks. */
export function actionsNamedBy({ start, pages }: Recipe): string[] {
  const types = Object.values(pages);
  const built = types.flatMap(linksIn).flatMap(({ address }) => address?.replaceAll('{}', '1') ?? []);
  const addresses = [...(start.urls ?? []).slice(0, STARTS_CHECKED), ...built].map((each) =>
    each.replace(ADDRESS_RANGE, '1'),
  );
  const found = [
    ...addresses.map(
      (each) => URL.canParse(each, 'http://site.invalid') && actionOfAddress(new URL(each, 'http://site.invalid').href),
    ),
    // What a selector leaves out is not opened.
    ...types.flatMap(targetsOn).map((selector) => actionNamedIn(lastPartOf(selector.replace(/:not\([^)]*\)/g, '')))),
  ];
  return [...new Set(found.filter((action) => typeof action === 'string'))];
}

/** The list around a link is often called "archive". */
const lastPartOf = (selector: string) => selector.match(/(?:\([^)]*\)|\[[^\]]*\]|[^\s>+~/])+/g)?.at(-1) ?? '';

function targetsOn(page: PageType): string[] {
  return [
    ...linksIn(page).map(({ selector }) => selector),
    ...fieldsIn(page).map(({ save, selector }) => save && selector),
    ...Array.from(scopesIn(page), ({ scope }) => 'reveal' in scope && scope.reveal),
    ...(page.steps ?? []).map((step) => step.do === 'click' && step.selector),
    page.next?.selector,
  ].filter((selector) => typeof selector === 'string');
}

import { actionNamedIn, actionOfAddress } from '../url/actions';
import { addressWithBody } from './post';
import { ADDRESS_RANGE } from './ranges';
import type { PageType, Recipe } from './schema';
import { fieldsIn, linksIn, scopesIn } from './scopes';

/** A sample is enough for asking the user in advance, because the run itself checks every address. */
const MAX_STARTS_CHECKED = 1000;

/**
 * Returns the account actions that a recipe's text suggests, in its start addresses and in what it opens and clicks.
 */
export function actionsNamedBy({ start, pages }: Recipe): string[] {
  const types = Object.values(pages);
  const built = types.flatMap(linksIn).flatMap(({ address }) => address?.replaceAll('{}', '1') ?? []);
  const addresses = [...(start.urls ?? []).slice(0, MAX_STARTS_CHECKED), ...built].map((each) =>
    each.replace(ADDRESS_RANGE, '1'),
  );
  const found = [
    ...addresses.map(
      (each) => URL.canParse(each, 'http://site.invalid') && actionOfAddress(new URL(each, 'http://site.invalid').href),
    ),
    ...types.map(({ post }) => post && actionOfAddress(addressWithBody('http://site.invalid/', post))),
    // Elements that a selector excludes with :not() are not opened.
    ...types
      .flatMap(openedSelectorsOf)
      .map((selector) => actionNamedIn(lastPartOf(selector.replace(/:not\([^)]*\)/g, '')))),
  ];
  return [...new Set(found.filter((action) => typeof action === 'string'))];
}

/** Only the last compound selector counts, because the list around a link is often called "archive". */
const lastPartOf = (selector: string) => selector.match(/(?:\([^)]*\)|\[[^\]]*\]|[^\s>+~/])+/g)?.at(-1) ?? '';

function openedSelectorsOf(page: PageType): string[] {
  return [
    ...linksIn(page).map(({ selector }) => selector),
    ...fieldsIn(page).map(({ save, selector }) => save && selector),
    ...Array.from(scopesIn(page), ({ scope }) => 'reveal' in scope && scope.reveal),
    ...(page.steps ?? []).map((step) => step.do === 'click' && step.selector),
    page.next?.selector,
  ].filter((selector) => typeof selector === 'string');
}

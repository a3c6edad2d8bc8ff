// Small random sites with a recipe for each. A site is made as plain data first, so that its right rows can be worked
// out without the extractor or the engine.
import fc from 'fast-check';
import { recipeOf } from './memory-run';

const TYPES = 3;
const PAGES = 3;
export const ELSEWHERE = 'https://other.example/';

const maybe = (arbitrary) => fc.option(arbitrary, { freq: 4 });
const few = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength, size: 'max' });
/** One number past the site's pages, so that some links fail. */
const pageNo = fc.integer({ min: 0, max: PAGES });
export const pathOf = (type, n) => `/${type}/${n}`;

function scopeShape(targets, depth) {
  const link = targets.length ? fc.record({ to: fc.constantFrom(...targets), all: fc.boolean() }) : undefined;
  return fc.record({
    fields: fc.subarray(['a', 'b', 'c']),
    lists: depth < 2 ? few(scopeShape(targets, depth + 1), 2 - depth) : fc.constant([]),
    links: link ? few(link, 2) : fc.constant([]),
  });
}

function contentOf({ fields, lists, links }) {
  const target = (to) =>
    fc.oneof(
      { weight: 9, arbitrary: pageNo.map((n) => pathOf(to, n)) },
      { weight: 1, arbitrary: fc.constant(ELSEWHERE) },
    );
  return fc.record({
    filled: fc.subarray(fields),
    lists: fc.tuple(...lists.map((list) => few(contentOf(list), 3))),
    links: fc.tuple(...links.map(({ to, all }) => few(target(to), all ? 3 : 2))),
  });
}

/** With `cycles`, links may lead back to earlier page types. */
export function generatedSite(cycles) {
  const types = Array.from({ length: TYPES }, (_, i) => `t${i}`);
  const shapes = types.map((_, i) =>
    fc
      .tuple(scopeShape(cycles ? types : types.slice(i + 1), 0), fc.boolean())
      .map(([scope, paged]) => ({ ...scope, paged })),
  );
  return fc.tuple(...shapes).chain((drawn) => {
    const pages = drawn.flatMap((shape, i) =>
      Array.from({ length: PAGES }, (_, n) =>
        fc.tuple(contentOf(shape), maybe(pageNo)).map(([content, next]) => {
          const path = pathOf(types[i], n);
          return [path, { ...content, next: shape.paged && next !== null ? pathOf(types[i], next) : null }];
        }),
      ),
    );
    return fc.record({
      shapes: fc.constant(Object.fromEntries(types.map((type, i) => [type, drawn[i]]))),
      pages: fc.tuple(...pages).map(Object.fromEntries),
      starts: fc.array(
        pageNo.map((n) => pathOf('t0', n)),
        { minLength: 1, maxLength: 3 },
      ),
    });
  });
}

/** Every value names the place where it stands, so a shifted one cannot go unnoticed. */
export const valueAt = (place, name) => `${place}:${name}`;

function htmlOf({ filled, lists, links }, place) {
  return [
    ...filled.map((name) => `<p class="${name}">${valueAt(place, name)}</p>`),
    ...lists.flatMap((items, i) =>
      items.map((item, n) => `<div class="list${i}">${place}.${i}.${n}${htmlOf(item, `${place}.${i}.${n}`)}</div>`),
    ),
    ...links.flatMap((targets, i) => targets.map((to) => `<a class="link${i}" href="${to}#${place.slice(1)}"></a>`)),
  ].join('');
}

function scopeOf({ fields, lists, links }, within) {
  return {
    fields: fields.map((name) => ({ name, selector: `${within} > .${name}` })),
    lists: lists.map((list, i) => ({ selector: `${within} > .list${i}`, ...scopeOf(list, ':scope') })),
    links: links.map((link, i) => ({ selector: `${within} > .link${i}`, ...link })),
  };
}

export function built({ shapes, pages, starts }, crawl) {
  const mapped = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([key, each]) => [key, change(each, key)]));
  const site = mapped(
    pages,
    (page, path) => `<body>${path}${htmlOf(page, path)}${page.next ? `<a class="next" href="${page.next}"></a>` : ''}`,
  );
  const types = mapped(shapes, (shape) => ({
    ...scopeOf(shape, 'body'),
    ...(shape.paged && { next: { selector: '.next' } }),
  }));
  return [site, recipeOf(types, { urls: starts, crawl: { concurrency: 4, ...crawl } })];
}

// Generates paged lists: sound ones in many styles, and ones that lose rows in the ways that real sites do.
import fc from 'fast-check';
import { recipeOf } from './memory-run.js';

const PATH = /^\/all(?:\?page=(\d+))?$/;

/** Each style says something else about the whole list. */
const shape = fc.record({
  size: fc.integer({ min: 4, max: 9 }),
  pages: fc.integer({ min: 4, max: 8 }),
  lacking: fc.nat(3),
  states: fc.constantFrom('nothing', 'range', 'results', 'page-of'),
  hasNumbers: fc.boolean(),
  atEnd: fc.constantFrom('no-next', 'disabled', 'self', 'last-again', 'first-again', 'empty'),
  oddity: fc.constantFrom('none', 'pinned', 'overlap'),
});

export const soundList = shape.map((each) => ({ ...each, loss: 'none', at: 0 }));

export const lossyList = fc
  .tuple(
    shape,
    fc.constantFrom(
      'no-next-in-recipe',
      'next-renamed',
      'jumps',
      'stale-page',
      'empty-page',
      'error',
      'resorted',
      'button',
      'goes-back',
    ),
    fc.nat(1),
  )
  .map(([each, loss, at]) => ({ ...each, loss, at: at + 2 }));

/** Returns the site, a recipe for it, and the names that a right table has. */
export function builtList({ size, pages, lacking, states, hasNumbers, atEnd, oddity, loss, at }) {
  const names = Array.from({ length: size * pages - lacking }, (_, i) => `Lamp ${i + 1}`);
  const itemsOn = (n) => {
    const own = names.slice((n - 1) * size, n * size);
    if (loss === 'resorted' && n === at + 1) return own.with(-1, names[(n - 1) * size - 2]);
    if (n === 1 || !own.length || oddity === 'none') return own;
    return [oddity === 'pinned' ? names[0] : names[(n - 1) * size - 1], ...own];
  };
  const link = (n, label, more = '') => `<a href="/all?page=${n}" ${more}>${label}</a>`;

  function nextOn(n, asked) {
    if (n === at && loss === 'next-renamed') return link(n + 1, 'Next', 'class="forward"');
    if (n === at && loss === 'jumps') return link(n + 2, '»', 'class="go"') + link(n + 1, 'Next');
    if (n === at && loss === 'goes-back') return link(n - 1, 'Previous', 'class="go"') + link(n + 1, 'Next');
    if (n === at && loss === 'button') return '<button type="button">Next</button>';
    if (asked < pages || /again|empty/.test(atEnd)) return link(n + 1, 'Next', 'class="go"');
    return { disabled: '<span class="disabled">Next</span>', self: link(n, 'Next', 'class="go"') }[atEnd] ?? '';
  }

  function site(path) {
    const asked = Number(PATH.exec(path)?.[1] ?? 1);
    if (!PATH.test(path) || (asked === at + 1 && loss === 'error')) return;
    const beyond = { 'last-again': pages, 'first-again': 1 }[atEnd] ?? asked;
    const n = asked > pages ? beyond : asked === at + 1 && loss === 'stale-page' ? at : asked;
    const items = asked === at && loss === 'empty-page' ? [] : itemsOn(n);
    const statement = {
      range: `Showing ${(n - 1) * size + 1}–${Math.min(n * size, names.length)} of ${names.length}`,
      results: `${names.length} results`,
      'page-of': `Page ${n} of ${pages}`,
    }[states];
    const numbers = Array.from({ length: hasNumbers ? pages : 0 }, (_, i) =>
      i + 1 === n ? `<b>${n}</b>` : link(i + 1, i + 1),
    );
    const rows = items.map((name) => `<li><a href="/lamp/${name.slice(5)}">${name}</a></li>`);
    return `<main><h1>Lamps</h1><p>${statement ?? ''}</p><ul>${rows.join('')}</ul><nav class="pagination">${numbers.join(' ')} ${nextOn(n, asked)}</nav></main>`;
  }

  const fields = [
    { name: 'name', selector: 'a' },
    { name: 'link', selector: 'a', read: 'link' },
  ];
  const page = {
    lists: [{ selector: 'li', fields }],
    ...(loss !== 'no-next-in-recipe' && { next: { selector: 'a.go' } }),
  };
  return { site, recipe: recipeOf({ page }, { urls: ['/all'] }), names };
}

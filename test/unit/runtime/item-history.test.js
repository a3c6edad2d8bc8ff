import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ItemHistory } from '../../../lib/runtime/background/readers/live/item-history';

/** Returns what is collected from a page that shows these windows in turn. Each item is [element, value, place]. */
function collected(windows, scrolls) {
  const history = new ItemHistory(scrolls);
  return windows.flatMap((items) => {
    const rendered = items.map(([id, value, place]) => ({
      id,
      list: 0,
      valueHash: value,
      contentHash: value,
      firstValueHash: value,
      y: 40 * place,
    }));
    history.startNextLoad();
    const { added } = history.diff(rendered);
    history.add(added, rendered);
    expect(history.diff(rendered).added).toEqual([]);
    return added.map(({ valueHash }) => valueHash);
  });
}

test('earlier rows that a scrolled list renders again are not taken for its next page', () => {
  const rowsAt = (places, ids) =>
    places.map((n, i) => ({ id: ids[i], list: 0, valueHash: n, contentHash: n, firstValueHash: n, y: 40 * n }));
  const history = new ItemHistory(true);
  for (const rendered of [rowsAt([0, 1, 2, 3], [0, 1, 2, 3]), rowsAt([2, 3, 4, 5], [2, 3, 4, 5])])
    history.add(history.diff(rendered).added, rendered);
  history.scrolls = false;
  expect(history.diff(rowsAt([1, 2, 3, 4], [9, 2, 3, 4])).added).toEqual([]);
});

const options = { seed: 5, numRuns: 300 };
// Few values, so that neighbours are often the same.
const list = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 20, maxLength: 80 });
const ELEMENTS = {
  kept: (i) => i,
  pooled: (i) => i % 10,
  'by position': (_, k) => k,
  'made anew': (_, k, step) => 100 * step + k,
};

test.for(Object.keys(ELEMENTS))('a list that shows ten rows at a time gives each item once: elements %s', (way) => {
  const property = fc.property(list, fc.integer({ min: 1, max: 8 }), (values, stride) => {
    const starts = Array.from({ length: Math.ceil((values.length - 10) / stride) + 1 }, (_, n) =>
      Math.min(n * stride, values.length - 10),
    );
    const windows = starts.map((from, step) =>
      values.slice(from, from + 10).map((value, k) => [ELEMENTS[way](from + k, k, step), value, from + k]),
    );
    expect(collected(windows, true)).toEqual(values);
  });
  fc.assert(property, options);
});

test.for(['kept', 'made anew'])('a list that grows gives each item once: elements %s', (way) => {
  const property = fc.property(list, fc.integer({ min: 1, max: 9 }), fc.boolean(), (values, size, scrolls) => {
    const windows = Array.from({ length: Math.ceil(values.length / size) }, (_, step) =>
      values.slice(0, (step + 1) * size).map((value, i) => [ELEMENTS[way](i, i, step), value, i]),
    );
    expect(collected(windows, scrolls)).toEqual(values);
  });
  fc.assert(property, options);
});

test.for(['by position', 'made anew'])(
  'swapped pages keep a duplicate across their border, and a ring ends: elements %s',
  (way) => {
    const pages = [[1, 2, 3, 4], [4, 5, 6, 1], [1], [1, 2, 3, 4]];
    const windows = pages.map((values, step) => values.map((value, k) => [ELEMENTS[way](k, k, step), value, k]));
    expect(collected([windows[0], windows[1], windows[3]], false)).toEqual(pages.slice(0, 2).flat());
    expect(collected([windows[0], windows[1], windows[2].map(([id, , place]) => [id, 6, place])], false)).toEqual([
      ...pages[0],
      ...pages[1],
      6,
    ]);
  },
);

test('items that are put between the others are new', () => {
  const before = [1, 2, 3, 4].map((value, i) => [value, value, i]);
  const after = [1, 2, 9, 3, 4, 8].map((value, i) => [value, value, i]);
  expect(collected([before, after], true)).toEqual([1, 2, 3, 4, 9, 8]);
});

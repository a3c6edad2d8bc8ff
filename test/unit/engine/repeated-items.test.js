import { expect, test } from 'vitest';
import { hash } from '../../../lib/core/base/hash';
import { NO_VALUES } from '../../../lib/core/model/values';
import { RepeatedItems } from '../../../lib/engine/rows/repeated-items';

const LONG = 'A post that is long enough for no other post to have just the same words';

test.for([
  ['two items of a shifting feed are merged', ['a', 'b', 'c'], ['b', 'c', 'd'], ['d']],
  ['one long item is merged', ['a', LONG], [LONG, 'd'], ['d']],
  ['one short item may be a twin', ['a', 'b', 'c'], ['c', 'd'], ['c', 'd']],
  ['items from further up are no shift', ['a', 'b', 'c', 'd'], ['a', 'b', 'e'], ['a', 'b', 'e']],
  ['a list with twins keeps them', ['a', 'a', 'b', 'c'], ['b', 'c', 'd'], ['b', 'c', 'd']],
])('in a list without links that loads in place, %s', ([, first, second, kept]) => {
  const repeats = new RepeatedItems();
  const filter = (names) => {
    const lists = [names.map((name) => ({ fields: [name], lists: [], links: [] }))];
    const batch = repeats.filter({ ...NO_VALUES, lists, marks: { items: names.map((name) => hash(name)) } }, false);
    return batch.lists[0].map(({ fields }) => fields[0]);
  };
  expect([filter(first), filter(second)]).toEqual([first, kept]);
});

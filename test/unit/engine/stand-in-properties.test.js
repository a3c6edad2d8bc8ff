import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verdictOf } from '../../../lib/core/model/verdict';
import { runOn } from '../support/memory-run.js';
import { mapStorage } from '../support/run-storage.js';
import { builtShop, faultyShop, soundShop } from '../support/stand-in-site.js';

const check = (shops, assert) =>
  fc.assert(
    fc.asyncProperty(shops, async (model) => {
      const { site, recipe, wanted, cure } = builtShop(model);
      let answers = 0;
      const { rows, run, pauses } = await runOn(site, recipe, {
        wait: () => model.waits[answers++ % model.waits.length],
        cutAfter: model.cutAfter,
        onPause: () => cure() ?? 'continue',
        storage: mapStorage,
      });
      assert({ model, wanted, rows, pauses, run });
    }),
    { seed: 20270102, numRuns: 70 },
  );

test('a sound shop loses no page and never pauses, however its pages vary', () =>
  check(soundShop, ({ wanted, rows, pauses, run }) => {
    expect(rows).toMatchObject(wanted);
    expect([pauses, rows.filter(({ error }) => error)]).toEqual([[], []]);
    expect(verdictOf(run).kind).toMatch(/complete|finished/);
  }));

test('a page that stands in for a product is never its row, and one that passes costs nothing', () =>
  check(faultyShop, ({ model: { fault, at }, wanted, rows, run }) => {
    const lost = ['gone', 'not-found', 'home', 'cut'].includes(fault) ? at : [];
    const failed = { name: null, price: null, error: expect.any(String) };
    expect(rows).toMatchObject(wanted.map((row, i) => (lost.includes(i + 1) ? failed : row)));
    expect(verdictOf(run).kind === 'gaps').toBe(lost.length > 0);
  }));

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { built, generatedSite } from '../support/generated-site';
import { runOn } from '../support/memory-run';
import { modelRows } from '../support/row-model';
import { mapStorage } from '../support/run-storage.js';

const SEED = 20270101;
const check = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: SEED, numRuns });

/** How long each answer takes, which decides their order. */
const waits = fc.array(fc.nat(6), { minLength: 7, maxLength: 7 });
function waiting(ticks) {
  let n = 0;
  return { wait: () => ticks[n++ % ticks.length] };
}

const modelled = ({ at, error = '', ...cells }) => ({
  cells: Object.fromEntries(Object.entries(cells).filter(([, cell]) => cell !== null)),
  failed: /HTTP 404|not one of the recipe’s sites/.test(error),
});

test.for([false, true])('the rows are those of the rules, whatever order the pages answer in (cycles: %s)', (cycles) =>
  check(200, generatedSite(cycles), waits, async (model, ticks) => {
    const { rows, asked } = await runOn(...built(model), { ...waiting(ticks), storage: mapStorage });
    expect(rows.map(modelled)).toEqual(modelRows(model));
    expect(new Set(asked).size).toBe(asked.length);
  }),
);

test('cutting a run off and continuing it changes no row', () =>
  check(60, generatedSite(true), waits, fc.array(fc.nat(4), { maxLength: 3 }), async (model, ticks, cutAfter) => {
    const unbroken = await runOn(...built(model), { storage: mapStorage });
    // This run goes through the real store, which must agree with the maps and the model.
    const broken = await runOn(...built(model), { ...waiting(ticks), cutAfter });
    expect(broken.rows).toEqual(unbroken.rows);
    expect(broken.rows.map(modelled)).toEqual(modelRows(model));
    expect(broken.run.progress).toMatchObject({
      read: unbroken.run.progress.read,
      failed: unbroken.run.progress.failed,
      left: 0,
    });
  }));

test('which pages fall within a limit does not depend on timing', () =>
  check(
    60,
    generatedSite(true),
    waits,
    fc.oneof(fc.record({ maxPages: fc.integer({ min: 1, max: 8 }) }), fc.record({ maxDepth: fc.nat(2) })),
    async (model, ticks, limit) => {
      const { rows, asked } = await runOn(...built(model, limit), { ...waiting(ticks), storage: mapStorage });
      expect(rows).toEqual((await runOn(...built(model, limit))).rows);
      expect(asked.length).toBeLessThanOrEqual(limit.maxPages ?? Infinity);
    },
  ));

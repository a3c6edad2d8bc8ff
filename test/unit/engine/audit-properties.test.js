import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verdictOf } from '../../../lib/core/model/verdict';
import { builtList, lossyList, soundList } from '../support/lossy-site.js';
import { runOn } from '../support/memory-run.js';
import { mapStorage } from '../support/run-storage.js';

const check = (lists, assert) =>
  fc.assert(
    fc.asyncProperty(lists, async (model) => {
      const { site, recipe, names } = builtList(model);
      const { rows, run } = await runOn(site, recipe, { storage: mapStorage });
      assert({ model, names, found: rows.map(({ name }) => name), verdict: verdictOf(run), run });
    }),
    { seed: 20270102, numRuns: 80 },
  );

test('a sound list gives each row once and no gap, and is complete where the site states its size', () =>
  check(soundList, ({ model, names, found, verdict, run }) => {
    expect(run.table.paging.audit.gaps).toEqual([]);
    expect(found).toEqual(names);
    expect(['range', 'results'].includes(model.states) ? ['complete'] : ['complete', 'finished']).toContain(
      verdict.kind,
    );
  }));

test('a list that loses rows gives the right table or a gap', () =>
  check(lossyList, ({ names, found, verdict }) => {
    if (verdict.kind !== 'gaps') expect(found).toEqual(names);
  }));

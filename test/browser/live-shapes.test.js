import { expect, test } from 'vitest';
import { LIVE_PITFALLS } from '../sites/live-pitfalls.js';
import { LIVE_SHAPES } from '../sites/live-shapes.js';
import { rowsOf, startRun, windowCount } from '../support/live.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.partner.test/*');
const SITES = { ...LIVE_SHAPES, ...LIVE_PITFALLS };

test.for(Object.keys(SITES))('%s', async (name) => {
  const { site, rows, ends = '', ...recipe } = SITES[name];
  world.site = site;
  const dashboard = await startRun(world, recipe, await world.sharedDashboard());
  await dashboard.shows(`Ended: ${ends}`, 40_000);
  const wanted = rows.map((row) => (row._error ? { ...row, _error: expect.stringMatching(row._error) } : row));
  expect(await rowsOf(world.person, dashboard)).toEqual(wanted);
  expect(/gaps|twice|left out/.test(await dashboard.text())).toBe(rows.some(({ _error }) => _error));
  await expect.poll(() => windowCount(world.person)).toBe(1);
});

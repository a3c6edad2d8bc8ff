import { expect, test } from 'vitest';
import { LIVE_SHAPES } from '../sites/live-shapes.js';
import { rowsOf, startRun, windowCount } from '../support/live.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.partner.test/*');

test.for(Object.keys(LIVE_SHAPES))('%s', async (name) => {
  const { site, rows, ends = '', ...recipe } = LIVE_SHAPES[name];
  world.site = site;
  const dashboard = await startRun(world, recipe);
  await dashboard.shows(`Stopped: ${ends}`, 40_000);
  expect(await rowsOf(world.person, dashboard)).toEqual(rows);
  expect(await dashboard.text()).not.toMatch(/gaps|twice/);
  await expect.poll(() => windowCount(world.person)).toBe(1);
});

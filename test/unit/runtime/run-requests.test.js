import { expect, test } from 'vitest';
import { addRecipe } from '../../../lib/data/store/recipes';
import { RunRequests } from '../../../lib/runtime/background/run-requests';
import { fakeBackground, RECIPE } from '../support/fake-background.js';

async function setUp({ isGranted = true, checkTransport = async () => {} } = {}) {
  const background = await fakeBackground();
  const chrome = { isGranted, asked: [] };
  const hasPermission = async (origins) => {
    chrome.asked = origins;
    return chrome.isGranted;
  };
  const newRequests = () => new RunRequests({ ...background, hasPermission, checkTransport });
  const start = { recipeId: background.recipeId, trial: false };
  return { ...background, chrome, newRequests, requests: newRequests(), start };
}

test('a double click starts one run', async () => {
  const { requests, start, store, logOf } = await setUp();
  const [first, second] = await Promise.all([requests.submit(start), requests.submit(start)]);
  expect(second).toBe(first);
  expect(await store.list()).toMatchObject([{ id: first, state: 'running' }]);
  expect(await logOf(first)).toEqual(['Started.']);
});

test('a request waits for its own permission, even if the service worker restarts meanwhile', async () => {
  const { requests, newRequests, start, chrome, store, session } = await setUp({ isGranted: false });
  expect(await requests.submit(start)).toBeNull();
  expect(chrome.asked).toEqual([expect.stringContaining('shop.example')]);
  await requests.onPermissionAdded();
  expect(await store.list()).toEqual([]);
  chrome.isGranted = true;
  await newRequests().onPermissionAdded();
  expect(await store.list()).toMatchObject([{ state: 'running' }]);
  expect(await session.pendingRequest()).toBeUndefined();
});

test.for([
  ['five minutes old', ({ clock }) => clock.advance(5 * 60_000 + 1)],
  ['cancelled', ({ requests }) => requests.cancelPending()],
])('a later grant does not start a request that is %s', async ([, lapse]) => {
  const world = await setUp({ isGranted: false });
  await world.requests.submit(world.start);
  await lapse(world);
  world.chrome.isGranted = true;
  await world.requests.onPermissionAdded();
  expect([await world.store.list(), await world.session.pendingRequest()]).toEqual([[], undefined]);
});

test('a recipe has one run at a time', async () => {
  const { requests, start, addRun } = await setUp();
  const paused = await addRun({ state: 'paused' });
  await requests.submit(start);
  await expect(requests.submit({ ...start, trial: true })).rejects.toThrow('Another run of this recipe');
  await expect(requests.submit({ runId: paused })).rejects.toThrow('Another run of this recipe');
});

test('a request that cannot run adds no run', async () => {
  const { requests, start, store } = await setUp({ checkTransport: () => Promise.reject(new Error('No gateway key')) });
  const empty = await addRecipe({ ...RECIPE, pages: { list: {} } });
  await expect(requests.submit(start)).rejects.toThrow('No gateway key');
  await expect(requests.submit({ ...start, recipeId: empty.id })).rejects.toThrow('has no columns');
  await expect(requests.submit({ ...start, recipeId: -1 })).rejects.toThrow('has been deleted');
  expect(await store.list()).toEqual([]);
});

test('a run in the person’s tab starts at that tab’s address, and the session keeps the tab', async () => {
  const { requests, start, store, session } = await setUp();
  const id = await requests.submit({ ...start, tab: { id: 12, url: 'https://shop.example/sale' } });
  const { run, recipe } = await store.load(id);
  expect([run.inTab, recipe.start.urls, await session.startTabOf(id)]).toEqual([
    true,
    ['https://shop.example/sale'],
    12,
  ]);
});

test.for([
  [undefined, 'paused', 'Continued.', {}],
  ['skipWalls', 'paused', 'Continued, past blocked pages.', { skipWalls: true }],
  ['retry', 'finished', 'Trying 0 pages again.', {}],
  [undefined, 'stopped', 'Continued.', {}],
  ['files', 'stopped', 'Saving files.', { filesOnly: true }],
])('a run is continued in the way that is asked: %s', async ([way, state, logLine, members]) => {
  const { requests, addRun, store, logOf } = await setUp();
  const runId = await addRun({ state });
  expect(await requests.submit({ runId, way })).toBe(runId);
  expect(await store.get(runId)).toMatchObject({ state: 'running', ...members });
  expect(await logOf(runId)).toEqual([logLine]);
});

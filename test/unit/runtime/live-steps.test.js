import { expect, test } from 'vitest';
import { fakeTab, LIST } from '../support/fake-tab.js';

const withSteps = (...steps) => ({ live: true, lists: [LIST], steps });
const click = { do: 'click', selector: '#go' };

/** `actions` lists the steps and keys that reached the page. `react` returns a step's failure, if it has one. */
function steppedTab(react = () => {}) {
  const tab = fakeTab();
  const actions = [];
  tab.page.append('before');
  tab.agent.performStep = (step) => {
    const failure = react(step, tab);
    if (!failure) actions.push([step.do, step.value].filter(Boolean).join(' '));
    return failure;
  };
  tab.agent.pressKey = (key) => void actions.push(key);
  return { ...tab, actions };
}

test('steps run in order, and the rows are those that the last one brings', async () => {
  const { read, actions } = steppedTab((step, { page }) => {
    if (step.do === 'click') page.request('/search', 2500, () => page.replace('after'));
  });
  const { names } = await read(withSteps({ do: 'type', selector: '#q', value: 'tea', down: 2, enter: true }, click));
  expect(actions).toEqual(['type tea', 'ArrowDown', 'ArrowDown', 'Enter', 'click']);
  expect(names).toEqual(['after']);
});

test('the earlier rows are not the result of a step whose request failed', async () => {
  const { read } = steppedTab((_, { page }) => void page.request('/search', 100, undefined, 500));
  expect(await read(withSteps(click))).toMatchObject({ names: [], status: 500, problem: { reason: 'http' } });
});

test('the options of a drop-down are read after the page that the step before has posted back', async () => {
  const { page, agent, clock, read } = steppedTab((_, tab) => {
    tab.page.isLoading = true;
    clock.after(2000, () => Object.assign(page, { isLoading: false, towns: ['Deal'] }));
  });
  agent.listChoices = () => page.towns ?? ['Alby'];
  const choose = (each) => ({ do: 'choose', selector: `#${each}`, each });
  expect((await read(withSteps(choose('region'), choose('town')), { inputs: ['South'] })).choices).toEqual(['Deal']);
});

test('a step’s element is awaited while the page is loading', async () => {
  const { read, page, clock, actions } = steppedTab((_, { clock }) => (clock.now() < 12_000 ? 'missing' : undefined));
  clock.after(1000, () => page.request('/form', 11_000));
  expect((await read(withSteps(click))).problem).toBeUndefined();
  expect(actions).toEqual(['click']);
});

test.for([
  ['a missing element', click, 'missing', 3000, 'it is not on the page'],
  ['a wait step', { do: 'wait', selector: '#done' }, 'missing', 30_000, 'it is not on the page'],
  ['a password field', { do: 'type', selector: '#p', value: 'x' }, 'password', 0, 'into a password field'],
])('%s fails the visit, and the message names the step', async ([, step, failure, afterMs, cause]) => {
  const { problem, elapsedMs } = await steppedTab(() => failure).read(withSteps(step));
  expect(problem.reason).toBe('step');
  expect(problem.message).toMatch(new RegExp(`^Step 1 \\(.+\\) failed: .*${cause}$`));
  expect(elapsedMs).toBeGreaterThanOrEqual(afterMs);
  expect(elapsedMs).toBeLessThan(afterMs + 200);
});

test('a login form is reported in place of the step that it made fail', async () => {
  const { page, read } = steppedTab(() => 'missing');
  page.blocker = { reason: 'login', message: 'A login form' };
  expect((await read(withSteps(click))).problem).toEqual(page.blocker);
});

test('a missing optional step and a step whose `unless` matches are left out', async () => {
  const { agent, read, actions } = steppedTab(({ optional }) => (optional ? 'missing' : undefined));
  agent.hashMatches = () => [1];
  const { names, elapsedMs } = await read(withSteps({ ...click, optional: true }, { ...click, unless: '.open' }));
  expect({ names, actions }).toEqual({ names: ['before'], actions: [] });
  expect(elapsedMs).toBeLessThan(1000);
});

test('a "for each" step gives its choices, and then takes one as its input', async () => {
  const { agent, read, actions } = steppedTab();
  agent.listChoices = () => ['Red', 'Blue'];
  const type = withSteps({ do: 'choose', selector: 'select', each: 'colour' });
  expect(await read(type)).toMatchObject({ choices: ['Red', 'Blue'], names: [] });
  expect((await read(type, { inputs: ['Blue'] })).names).toEqual(['before']);
  expect(actions).toEqual(['choose Blue']);
});

test('choices that the recipe lists need no tab', async () => {
  const { driver, read } = steppedTab();
  const { choices } = await read(withSteps({ do: 'type', selector: '#q', each: 'term', values: ['a', 'b', 'a'] }));
  expect({ choices, loads: driver.loads }).toEqual({ choices: ['a', 'b'], loads: 0 });
});

test('the person’s own tab is read as it is, without its steps', async () => {
  const { driver, read, actions } = steppedTab();
  const { names } = await read(withSteps(click), { inPersonsTab: true });
  expect({ names, actions, loads: driver.loads }).toEqual({ names: ['before'], actions: [], loads: 0 });
});

test.for([
  [undefined, 4],
  [3, 3],
])('a step with `for` is repeated until it brings no more, or until `most` is %s', async ([most, rows]) => {
  const { page, agent, read } = steppedTab();
  agent.findButton = () => ({ key: 0 });
  agent.hashMatches = () => page.rows.map(({ id }) => id);
  agent.clickButton = () => void (page.rows.length < 4 && page.request('/more', 300, () => page.append('more')));
  expect((await read(withSteps({ ...click, for: 'li', most }))).names).toHaveLength(rows);
});

test('a step with `all` clicks each button once', async () => {
  const { agent, read } = steppedTab();
  const clicks = [];
  agent.findButton = ({ exhausted }) => [1, 2, 3].filter((key) => !exhausted.includes(key)).map((key) => ({ key }))[0];
  agent.clickButton = (query) => void clicks.push(agent.findButton(query).key);
  await read(withSteps({ ...click, all: true }));
  expect(clicks).toEqual([1, 2, 3]);
});

import { afterEach, expect, test } from 'vitest';
import { selectElements } from '../../../lib/page/select/select';
import { ListTabs } from '../../../lib/runtime/content/agent/tab-list';
import { checkTabs } from '../../../lib/runtime/content/picker/tab-check';

afterEach(() => document.body.replaceChildren());

const table = (...names) =>
  `<table><thead><tr><th>Name<th>City</thead>${names.map((name) => `<tr><td>${name}<td>Oslo`).join('')}</table>`;
const PROSE = `<p>${'Made by hand from seasoned wood. '.repeat(4)}</p>`;

/** Returns the offered step's column and the names of the tabs that it clicks. */
async function offerFor(contents, panelRole = 'tabpanel') {
  const tabs = Object.keys(contents).map((name) => `<b role="tab">${name}</b>`);
  document.body.innerHTML = `<main><div role="tablist">${tabs.join('')}</div><div id="shown" role="${panelRole}"></div></main>`;
  const all = [...document.querySelectorAll('[role=tab]')];
  for (const tab of all)
    tab.onclick = () => {
      for (const each of all) each.ariaSelected = String(each === tab);
      document.querySelector('#shown').innerHTML = contents[tab.textContent];
    };
  all[0].click();
  const root = () => document;
  const offer = await checkTabs(ListTabs.find(root, { selector: 'tbody tr' }), root, new AbortController().signal);
  expect(all[0].ariaSelected).toBe('true');
  return offer && [offer.step.each, ...selectElements(document, offer.step.selector).map((tab) => tab.textContent)];
}

const [OPEN, SOLD, BOTH] = [table('Saw', 'Axe'), table('Awl'), table('Saw', 'Axe', 'Awl')];

test.each([
  ['divide one list', { Open: OPEN, Sold: SOLD }, ['tab', 'Open', 'Sold']],
  ['also hold other things', { Open: OPEN, About: PROSE, Sold: SOLD }, ['tab', 'Open', 'Sold']],
  ['hold only other things', { Reviews: OPEN, Description: PROSE }, undefined],
  ['begin with All', { All: BOTH, Open: OPEN, Sold: SOLD }, undefined],
  ['end with All', { Open: OPEN, Sold: SOLD, 'All (3)': BOTH }, [undefined, 'All (3)']],
  ['count a whole', { 'Open 2': OPEN, 'Sold 1': SOLD, 'Tools 3': BOTH }, [undefined, 'Tools 3']],
  ['share items', { Open: OPEN, Sold: SOLD, Starred: table('Axe') }, undefined],
  ['sort the list', { Newest: OPEN, Oldest: SOLD }, undefined],
])('tabs that %s', async (_, contents, expected) => {
  expect(await offerFor(contents)).toEqual(expected);
});

test('tabs that listen on a link inside them, above items without classes', async () => {
  const tabs = ['Saw', 'Awl'].map((name) => `<li role="tab"><a href="#${name}">${name}s</a>`);
  document.body.innerHTML = `<ul role="tablist">${tabs.join('')}</ul><div role="tabpanel"></div>`;
  const links = [...document.links];
  for (const link of links)
    link.onclick = () => {
      for (const each of links) each.parentElement.ariaSelected = String(each === link);
      document.body.lastChild.innerHTML = `<ol><li><h3>${link.hash}</h3><p>Oslo</p></ol>`;
      return false;
    };
  links[0].click();
  const root = () => document;
  const offer = await checkTabs(ListTabs.find(root, { selector: 'ol li' }), root, new AbortController().signal);
  expect(offer.step.each).toBe('tab');
});

test('tabs without roles', async () => {
  const contents = { Open: OPEN, Sold: SOLD };
  document.body.innerHTML =
    '<main><ul class="nav-tabs"><li><a href="#">Open</a><li><a href="#">Sold</a></ul><div id="shown"></div></main>';
  const links = [...document.links];
  for (const link of links)
    link.onclick = () => {
      for (const each of links) each.parentElement.classList.toggle('active', each === link);
      document.querySelector('#shown').innerHTML = contents[link.text];
      return false;
    };
  links[0].click();
  const root = () => document;
  const { step } = await checkTabs(ListTabs.find(root, { selector: 'tbody tr' }), root, new AbortController().signal);
  expect([step.each, ...selectElements(document, step.selector)]).toEqual(['tab', ...links]);
});

test('tabs that filter a list without panels', async () => {
  expect(await offerFor({ Open: OPEN, Sold: SOLD }, 'none')).toEqual(['tab', 'Open', 'Sold']);
});

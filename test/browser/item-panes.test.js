import { expect, test } from 'vitest';
import { shell, thingSite, things } from '../sites/things.js';
import { rowsOf } from '../support/live.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');

/** One dialog serves every card. It opens with its new title above the last card's code, and closing it redraws the list. */
const DIALOGS = shell(
  '<h1>Things</h1><div id="list"></div><dialog id="box"><h2></h2><p class="code"></p><button>Close</button></dialog>',
  `const things = ${JSON.stringify(things(4))};
  const draw = () => { list.innerHTML = things.map(({ id, name, price }) =>
    '<div class="card"><h3>' + name + '</h3><span class="price">' + price + '</span> <button value="' + id + '">View details</button></div>').join(''); };
  list.onclick = async ({ target: { value } }) => { $('h2').textContent = things[value].name; box.showModal();
    const answer = await fetch('/api/thing?id=' + value); if (answer.ok) $('.code').textContent = (await answer.json()).code; };
  box.querySelector('button').onclick = () => { box.close(); draw(); };
  draw();`,
);

test('each item’s dialog is read, and one whose request fails gets an error that a retry mends', async () => {
  const site = thingSite(DIALOGS);
  let isBroken = true;
  const { panel } = await world.build((url, request) =>
    isBroken && url.search === '?id=2' ? { status: 404, body: '' } : site(url, request),
  );
  await panel.press('Open each item');
  await expect.poll(async () => (await panel.table()).map(({ code }) => code)).toEqual(['000', null, null, null]);
  await panel.choose('Pace', 'Fast');
  await panel.press('Run');
  await panel.shows('1 item did not show its details', 60_000);
  const rows = things(4).map(({ name, code }) => ({ title: name, code }));
  const failed = { ...rows[2], code: '', _error: 'The request for the item’s details failed (HTTP 404)' };
  expect(await rowsOf(world.person, panel)).toMatchObject(rows.with(2, failed));

  isBroken = false;
  await panel.press('Open the items again');
  await panel.shows(NO_GAPS, 60_000);
  expect(await rowsOf(world.person, panel)).toMatchObject(rows);
});

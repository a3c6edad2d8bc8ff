import { expect, test } from 'vitest';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');
const FIRMS = ['Abbott Ltd', 'Baker & Sons', 'Clarke Partners', 'Dunn Ltd'];
const SPACER = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';

test('a click takes the line under the pointer, and the picture that shows through', async () => {
  const card = (name, i) => `<div class="firm"><h3>${name}</h3>
    <div style="position: relative">
      <img class="front" src="/front/${i}.png" width="90" height="50">
      <img class="back" src="/back/${i}.png" width="90" height="50" style="position: absolute; left: 0; opacity: 0">
      <img class="guard" src="${SPACER}" width="90" height="50" style="position: absolute; left: 0">
    </div>
    <p>Tel: 01392 40010${i}<br>${i + 4} High Street<br>${i % 2 ? 'Topsham<br>' : ''}Exeter</p></div>`;
  const { tab, panel } = await world.build(`<!doctype html><main><h1>Firms</h1>${FIRMS.map(card).join('')}</main>`);
  for (const [selector, name] of [
    ['h3', 'title'],
    ['.front', 'image'],
    ['.firm p', 'phone'],
  ]) {
    await tab.click(selector, 0);
    await panel.shows(`Added “${name}”`);
  }
  await expect
    .poll(() => panel.table())
    .toEqual(
      FIRMS.map((title, i) => ({ title, image: world.server.url(`/front/${i}.png`), phone: `01392 40010${i}` })),
    );
  await panel.shot('panel-contact-column');
});

test('a click on a form’s controls takes what they show', async () => {
  const { tab, panel } = await world.build(`<!doctype html><main><h1>Grant</h1><form method="post">
    <p><label for="to">Recipient:</label> <input id="to" name="name" value="Ashby Trust"></p>
    <p><label for="kind">Programme:</label> <select id="kind" name="kind"><option>Arts<option selected>Sport</select></p>
    <p><label for="why">Purpose:</label> <textarea id="why" name="why">A roof</textarea></p></form></main>`);
  for (const [selector, name] of [
    ['#to', 'Recipient'],
    ['#kind', 'Programme'],
  ]) {
    await tab.click(selector, 0);
    await panel.shows(`Added “${name}”`);
  }
  await expect.poll(() => panel.table()).toEqual([{ Recipient: 'Ashby Trust', Programme: 'Sport' }]);
});

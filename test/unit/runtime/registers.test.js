import { afterEach, expect, test, vi } from 'vitest';
import { indexOfRows } from '../../../lib/engine/preview/same-list';
import { SearchTrace } from '../../../lib/runtime/background/readers/live/search-trace';
import { OptionSearch } from '../../../lib/runtime/content/agent/option-search';
import { BannerWatch } from '../../../lib/runtime/content/picker/banner-watch';
import { watchForms } from '../../../lib/runtime/content/picker/form-state';

let stop = new AbortController();
afterEach(() => {
  stop.abort();
  stop = new AbortController();
  document.body.replaceChildren();
});

function show(html) {
  document.body.innerHTML = html;
  return (selector) => document.querySelector(selector);
}

test.for([
  ['the results’ address has the word', '/find?q=green+tea&page=2', [], false],
  ['its path has the option’s value', '/region/7/2', [], false],
  ['every request for rows has the word', '/', ['/api?q=green%20tea', '/api?q=green%20tea&page=2'], false],
  ['only the first request has it', '/', ['/api?q=green%20tea', '/api?page=2'], true],
  ['the address has only a page number like the value', '/results?page=7', [], true],
])('whether a search is in the session when %s', ([, path, requests, usesSession]) => {
  const at = (each) => `https://register.test${each}`;
  const trace = new SearchTrace({ next: { by: 'click' } });
  trace.noteSnapshot({ url: at('/'), valuesHash: 0 });
  trace.noteInput(['Green tea', '7']);
  if (!requests.length) trace.noteDocument();
  trace.noteSnapshot({ url: at(path), valuesHash: 1, responses: requests.map((each) => ({ url: at(each) })) });
  expect(trace.usesSession).toBe(usesSession || undefined);
  trace.hasPaged = true;
  expect(trace.usesSession).toBe(usesSession);
});

test.for([
  ['a changed count of views', ['1 Ash 10', '2 Elm 21'], 0],
  ['a later place', ['1 Oak 5', '2 Ash 10', '3 Elm 20'], 1],
  ['other firms with the same numbers', ['1 Oak 10', '2 Yew 20'], -1],
])('the preview’s rows are looked for among rows with %s', ([, rows, index]) => {
  const listOf = (lines) => ({ lists: [lines.map((line) => ({ fields: line.split(' ') }))] });
  expect(indexOfRows(listOf(['1 Ash 10', '2 Elm 20']), [listOf(rows)])).toBe(index);
});

const NAME = '<input name="q" value="tea"><input type="hidden" name="token" value="secret">';
const SIGNED_IN = '<a href="/logout">Log out</a>';
test.for([
  [
    `<form>${NAME}<select name="s"><option>Any<option selected>Open</select><button>Search</button></form>`,
    'type tea, choose Open, click',
  ],
  [`<form>${NAME}<button>Clear</button><input type="submit" value="Go"></form>`, 'type tea, click'],
  [`<form role="search">${NAME}</form>`, 'type tea'],
  [
    '<input aria-label="Page" value="1"><select><option>10<option selected>25</select><input type="checkbox" checked>',
    '',
  ],
  [`<form><p>${NAME}<button>Find</button></p><p><input type="password" value="x"></p></form>`, 'type tea, click'],
  [`<form method="post">${NAME}<button>Add to list</button></form>`, ''],
  [`<form method="post">${NAME}<input type="password"><button>Go</button></form>`, ''],
  [`${SIGNED_IN}<form method="post">${NAME}<button>Submit</button></form>`, ''],
  [`${SIGNED_IN}<select name="plan"><option>Free<option selected>Paid</select>`, ''],
])('the steps of %s are “%s”', ([html, described]) => {
  const $ = show(`${html}<ul><li><input name="amount" value="2"></li></ul>`);
  const formStateOf = watchForms(stop.signal);
  dispatchEvent(new Event('input'));
  const { steps } = formStateOf(document, [$('li')]);
  expect(steps.map((step) => [step.do, step.value].join(' ').trim()).join(', ')).toBe(described);
});

test.for([
  ['a notice that goes away', ($) => $('#box').remove(), true],
  ['a bar that stays', () => {}, false],
  ['a dialog that changes the rows', ($) => [$('#box').remove(), $('p').replaceChildren('Other rows')], false],
  ['a dialog that was filled in', ($) => $('#box').remove(), false, true],
])('OK on %s', ([, react, isDismissal, isFilledIn]) => {
  const $ = show('<p>Rows</p><div id="box" style="position:fixed;top:0">Hello <input><button>OK</button></div>');
  const banners = new BannerWatch(stop.signal);
  let verdict = false;
  if (isFilledIn) banners.noteInput($('input'));
  banners.watchClick($('button'), (reported) => {
    verdict = reported;
  });
  react($);
  stop.abort();
  expect(verdict).toBe(isDismissal);
});

test('a drop-down that opens on mousedown and draws only the options in view is listed and chosen from', async () => {
  const towns = Array.from({ length: 12 }, (_, i) => `Town ${i}`);
  const $ = show(`<div role="combobox" aria-controls="towns">Town</div>
    <div id="towns" role="listbox" hidden style="height:80px;overflow:hidden"><div style="height:240px;position:relative"></div></div>`);
  const list = $('#towns');
  const draw = () => {
    const first = Math.floor(list.scrollTop / 20);
    const option = (town, i) => `<div role="option" style="position:absolute;top:${20 * (first + i)}px">${town}</div>`;
    list.hidden = false;
    list.firstElementChild.innerHTML = towns
      .slice(first, first + 4)
      .map(option)
      .join('');
  };
  $('[role=combobox]').onmousedown = list.onscroll = draw;
  const listing = new OptionSearch($('[role=combobox]'));
  await expect.poll(() => listing.list()).toEqual(towns);
  const [choosing, click] = [new OptionSearch($('[role=combobox]')), vi.fn()];
  await expect.poll(() => choosing.choose('Town 5', (option) => click(option.textContent))).toBeUndefined();
  expect(click.mock.calls).toEqual([['Town 5']]);
});

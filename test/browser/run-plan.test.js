import { expect, test } from 'vitest';
import { catalogue } from '../sites/catalogue.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');

async function pickList(site) {
  const { tab, panel } = await world.build(site, '/list/1');
  await tab.click('li a', 0);
  await panel.shows('Added “title”');
  await panel.shows('Follows Next');
  return { tab, panel };
}

async function choosePace(screen, name) {
  await screen.page.focus('[aria-label=Pace]');
  await screen.page.keyboard.type(name);
}

test('the builder explains a refusal by robots.txt before Run, and the recipe can override it', async () => {
  const { site } = catalogue();
  const robots = {
    body: 'User-agent: *\nDisallow: /item\nDisallow: /list/2',
    headers: { 'content-type': 'text/plain' },
  };
  // The panel has only activeTab here, and must still follow the redirect.
  const files = { '/robots.txt': { status: 301, headers: { location: '/rules.txt' } }, '/rules.txt': robots };
  const { tab, panel } = await pickList((url) => files[url.pathname] ?? site(url));
  await panel.shows('asks crawlers not to read the next page');
  await panel.press('Open each item');
  await panel.shows('not to read 3 “item” pages and the next page');
  await world.person.pickerIsOn(panel);
  await tab.click('.sku');
  await panel.shot('panel-robots');
  await panel.press('Ignore it for this recipe');
  await panel.shows('This recipe ignores robots.txt.');
  await panel.press('Run');
  await panel.shows(/(?:Complete|Finished) .* rows 6 pages done 8 failures 0/);
});

test('the site’s total gives the estimate for each pace, and the report compares', async () => {
  const { tab, panel } = await pickList(catalogue({ pages: 3, perPage: 4, total: '1,400' }).site);
  await panel.pressUnderMore('Forget total');
  await panel.pressUnderMore('Point at total');
  await panel.shows('how many there are');
  await tab.click('.count');
  await panel.shows('350 pages, about 3 min');
  await panel.shot('panel-plan');
  await choosePace(panel, 'Fast');
  await panel.shows('350 pages, about 29 s');
  await panel.press('Run');
  await panel.shows(/Finished with gaps.*12 rows; the site says 1,400, so 1,388 are missing/);
  await panel.shot('panel-short');
});

test('Gentle is proposed to someone who is signed in', async () => {
  const { site } = catalogue();
  const { panel } = await pickList((url) =>
    site(url)?.replace('<body>', '<body><nav><a href="/logout">Sign out</a></nav>'),
  );
  await panel.shows('You seem to be signed in.');
  world.server.requests.length = 0;
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  const [first, second] = world.server.requests.filter(({ path }) => path.startsWith('/list'));
  expect(second.at - first.at).toBeGreaterThan(1700);
});

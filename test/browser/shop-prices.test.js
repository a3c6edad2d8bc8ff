import { expect, test } from 'vitest';
import { asNumber, oldPriceOf, priceMarkup, priceOf, SALES, shopList } from '../sites/shop-values.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');
const ITEMS = [0, 1, 2, 3, 4, 5];
const isOnSale = (i) => i % 3 === 1;

test('the offered and the clicked price are the current one, whichever block the style sheet shows', async () => {
  const sale = SALES['both blocks in every card'];
  const { tab, panel } = await world.build(shopList((i) => priceMarkup(sale, i, isOnSale(i)), sale[2]));
  const cells = (name) => expect.poll(async () => (await panel.table()).map((row) => row[name]));
  await cells('old price').toEqual(ITEMS.map((i) => (isOnSale(i) ? asNumber(oldPriceOf(i)) : null)));
  await tab.click('h3 a', 0);
  await cells('price').toEqual(ITEMS.map(() => undefined));
  await tab.click('.price__regular span', 0);
  await cells('price').toEqual(ITEMS.map((i) => asNumber(priceOf(i))));
});

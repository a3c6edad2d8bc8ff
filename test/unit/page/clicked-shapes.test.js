// Each page shape is laid out and clicked at a point, as the picker does it. Some are also in the browser tests.

import { expect, onTestFinished, test } from 'vitest';
import { verdictOf } from '../../../lib/core/model/verdict';
import { fieldsIn } from '../../../lib/core/recipe/scopes';
import { visitKey } from '../../../lib/core/url/address';
import { pageTable } from '../../../lib/engine/preview/preview';
import { extract } from '../../../lib/page/extract/extract';
import { proposePick } from '../../../lib/page/propose/propose-pick';
import { createFlatView } from '../../../lib/page/select/flat-view';
import { rangeAround, targetAt } from '../../../lib/runtime/content/picker/pick-target';
import { TableOffer } from '../../../lib/runtime/content/picker/table-offer';
import { itemsOn, PAGERS, pagedList } from '../../sites/pagers.js';
import { ROW_SHAPES } from '../../sites/row-shapes.js';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run.js';

const url = `${ORIGIN}/`;

function show(html) {
  const { head, body } = new DOMParser().parseFromString(html, 'text/html');
  const style = document.head.appendChild(head.querySelector('style'));
  document.body.replaceChildren(...body.childNodes);
  onTestFinished(() => style.remove());
  return createFlatView(document);
}

/** Returns what lies under the middle of an element's first words, or of the element. */
function targetIn(view, selector, nth = 0) {
  const element = document.querySelectorAll(selector)[nth];
  element.scrollIntoViewIfNeeded();
  const text = [...element.childNodes].find((node) => node.nodeValue?.trim());
  const { x, y, width, height } = [...(text ? rangeAround(text) : element).getClientRects()].find((box) => box.width);
  return targetAt({ x: x + width / 2, y: y + height / 2 }, undefined, view);
}

/** Returns the page type that the clicks make, and the column that each adds. A click is [selector, nth, aim]. */
function clicked(html, clicks) {
  const view = show(html);
  const offer = new TableOffer(() => view, { own: { document, url }, others: [] });
  offer.detect({});
  const columns = [];
  let page = {};
  let anchor;
  for (const [selector, nth, at = 'column'] of clicks) {
    const target = targetIn(view, selector, nth);
    const columnNames = fieldsIn(page).map(({ name }) => name);
    const context = { document, url, page, columnNames, pageTypeNames: ['start'], aim: { at }, anchor };
    const { edit } = anchor ? proposePick(target, context) : offer.propose(target, context, offer.describe([]).page);
    anchor ??= target;
    page = edit.page;
    columns.push(edit.column);
  }
  return { page, columns };
}

async function rowsWithoutGaps(site, page) {
  const { rows, run } = await runOn(site, recipeOf({ start: page }));
  expect(verdictOf(run).kind).toMatch(/complete|finished/);
  return rows;
}

test.for(Object.keys(ROW_SHAPES))('%s', async (name) => {
  const { html, clicks, rows } = ROW_SHAPES[name];
  const { page, columns } = clicked(html, clicks);
  expect(columns).toEqual(Object.keys(rows[0]));
  const wanted = rows.map((row) => (row.image ? { ...row, image: ORIGIN + row.image } : row));
  const sample = { type: 'start', url, page, values: extract(document, page, url), at: 0 };
  const preview = await pageTable(recipeOf({ start: page }), new Map([[visitKey('start', url), sample]]), sample);
  expect(preview.rows.map((row) => row.slice(0, columns.length))).toEqual(wanted.map(Object.values));
  // A run parses the fetched page, with no styles or layout, and must read it as the preview did.
  expect(await rowsWithoutGaps({ '/': html }, page)).toMatchObject(wanted);
});

test.for(Object.keys(PAGERS))('paging: %s', async (name) => {
  const [pager, next] = PAGERS[name];
  const site = (path) => (/^\/(\?|$)/.test(path) ? pagedList(pager, new URL(path, ORIGIN)) : undefined);
  const { page } = clicked(site('/'), [['h3'], [next, 0, 'next']]);
  expect((await rowsWithoutGaps(site, page)).map(({ title }) => title)).toEqual([1, 2, 3, 4].flatMap(itemsOn));
});

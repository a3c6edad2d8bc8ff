// Runs in a blank tab, on parsed copies of saved pages.
import { detect } from '../../lib/page/detect/detect';
import { baseUrlOf } from '../../lib/page/dom/link';
import { extract } from '../../lib/page/extract/extract';
import { fingerprintPage } from '../../lib/page/repair/fingerprint-page';
import { proposeRepair } from '../../lib/page/repair/propose-repair';
import { select, selectElements } from '../../lib/page/select/select';
import { readableMatches, readValue } from '../../lib/page/values/read-value';
import { KINDS, redesign } from './redesign.js';

const parse = (html) => new DOMParser().parseFromString(html, 'text/html');
/** A shorter list cannot be halved. */
const MIN_HALVED_ITEMS = 8;

/** The page with every other item, so that what is remembered and what is searched share no item. */
function halved(html, list, half) {
  const document = parse(html);
  const items = selectElements(document, list.selector);
  const isSpread = list.fields.some(({ selector }) => /^[+~]|following-sibling::\*\[\d+\]\//.test(selector));
  if (items.length >= MIN_HALVED_ITEMS && !isSpread)
    for (const [i, item] of items.entries()) if (i % 2 !== half) item.remove();
  return document;
}

/** Nine in ten of the values are there, and nine in ten of those given are right. */
function isRight(given, wanted) {
  const [mine, left] = [given, wanted].map((values) => values.filter(Boolean));
  const total = Math.max(mine.length, left.length);
  return mine.filter((value) => left.includes(value) && left.splice(left.indexOf(value), 1)).length >= 0.9 * total;
}

const columnOf = (document, page, url, i) =>
  extract(document, page, url).lists[0].map(({ fields }) => [fields[i]].flat()[0]);

/** With `gone`, that field is taken out of the page. Gives an outcome for each broken field. */
function trial(html, url, page, memory, kinds, seed, gone) {
  const [list] = page.lists;
  const document = halved(html, list, 1);
  const items = selectElements(document, list.selector);
  const matches = list.fields.map(({ selector, read }) =>
    items.map((item, i) => readableMatches(select(item, selector, items[i + 1]), read)),
  );
  const valuesOf = (i, now = (node) => node) =>
    matches[i].map(([node]) => node && readValue(now(node), list.fields[i].read, baseUrlOf(document, url)));
  const lost = gone === undefined ? undefined : valuesOf(gone);
  if (lost)
    for (const node of matches[gone].flat()) node.matches?.('td, th') ? node.replaceChildren() : node.remove?.();
  const now = redesign(document, items, kinds, seed);
  const repaired = proposeRepair(document, page, memory, url);
  return list.fields.flatMap(({ name }, i) => {
    const wanted = lost ?? valuesOf(i, now);
    if ((lost && i !== gone) || wanted.filter(Boolean).length < 2) return [];
    const [before, after] = [page, repaired.page].map((each) => columnOf(document, each, url, i));
    const isProposed = repaired.repairs.some((each) => each.name === name && each.samples.length);
    const note = {
      name,
      wanted: wanted.filter(Boolean).slice(0, 2),
      after: after.filter(Boolean).slice(0, 2),
      counts: [wanted, after].map((values) => values.filter(Boolean).length),
    };
    // A value that the item shows twice has not gone.
    if (lost) return isProposed && isRight(after, wanted) ? [] : { ...note, outcome: isProposed ? 'invented' : 'left' };
    if (isRight(before, wanted)) return { ...note, outcome: isRight(after, wanted) ? 'whole' : 'spoilt' };
    return {
      ...note,
      outcome: isRight(after, wanted)
        ? 'right'
        : isProposed || (after.some(Boolean) && !before.some(Boolean))
          ? 'wrong'
          : 'none',
    };
  });
}

export function repairOutcomesOf(html, { url }, seed) {
  const [found] = detect(parse(html), url).page.lists ?? [];
  // A heading above several items is found from outside them, and is not an item's own field.
  const list = found && {
    ...found,
    fields: found.fields.filter(({ selector }) => !/preceding|ancestor/.test(selector)),
  };
  if (!list) return [];
  const page = { lists: [list] };
  const memory = fingerprintPage(halved(html, list, 0), page, url);
  const removable = list.fields.flatMap(({ selector, read }, i) => (selector === ':scope' || read === 'link' ? [] : i));
  const labelled = (kind, outcomes) => outcomes.map((each) => ({ ...each, kind }));
  return [
    ...KINDS.flatMap((kind, i) => labelled(kind, trial(html, url, page, memory, [kind], seed + i))),
    ...[0, 1].flatMap((n) => labelled('all four', trial(html, url, page, memory, KINDS, seed + n))),
    ...removable.flatMap((i) =>
      labelled('gone', trial(html, url, page, memory, i % 2 ? KINDS : ['classes'], seed + i, i)),
    ),
  ];
}

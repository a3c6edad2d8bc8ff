// Runs inside a saved page. It plays a person who knows the labelled rows, and clicks through the picker's own logic.

import { contentPartsOf, hasOwnText } from '../../lib/page/detect/signals/content-parts.ts';
import { expandToWholeValue } from '../../lib/page/detect/signals/whole-value';
import { textOf } from '../../lib/page/dom/text';
import { extract } from '../../lib/page/extract/extract';
import { proposePick } from '../../lib/page/propose/propose-pick';
import { select } from '../../lib/page/select/select';
import { agrees, distinct, ENOUGH, identifies, pair, squash } from './agreement.js';

const CORRECTIONS = 2;

/** Where a person would point to take an element's text: its longest piece. Wider then takes in the rest. */
function pointAt(element, wanted) {
  const texts = contentPartsOf(element)
    .filter(hasOwnText)
    .sort((a, b) => textOf(b).length - textOf(a).length);
  const piece = expandToWholeValue(texts[0] ?? element);
  const whole = texts.length < 2 || identifies(squash(wanted), squash(textOf(piece)));
  return whole ? { target: piece, widened: false } : { target: element, widened: !piece.contains(element) };
}

export function play({ url, items: itemSelector, fields, records }) {
  const items = [...document.querySelectorAll(itemSelector)];
  const labelled = (name, i) =>
    fields[name].selector === ':scope' ? items[i] : items[i]?.querySelector(fields[name].selector);
  // The records leave pictures out, so their values come from the labelled elements.
  for (const name of Object.keys(fields).filter((each) => fields[each].attribute === 'src')) {
    for (const [i, record] of records.entries()) {
      const source = labelled(name, i)?.getAttribute('src');
      record[name] = source && new URL(source, url).href;
    }
  }
  const column = (name) => records.map((record) => record[name]);
  const isText = (name) => !['href', 'src'].includes(fields[name].attribute);
  const names = Object.keys(fields).sort((a, b) => (b === 'title') - (a === 'title'));
  const identifying = names.filter(
    (name) => fields[name].attribute !== 'src' && distinct(column(name)) >= 0.7 * records.length && records[0][name],
  );
  const key = identifying.find(isText) ?? identifying[0];

  const context = {
    document,
    url,
    page: {},
    aim: { at: 'column' },
    isDetailPage: false,
    columnNames: [],
    pageTypeNames: [],
  };
  const times = [];
  const click = (target, page = context.page) => {
    const start = performance.now();
    const proposal = proposePick(target, { ...context, page });
    times.push(performance.now() - start);
    return proposal.edit ?? { page };
  };
  const aimAt = (name, i) =>
    isText(name) ? pointAt(labelled(name, i), records[i][name]) : { target: labelled(name, i) };
  /** Choosing Link for a column is the panel's choice, not a further pick. */
  const reading = (name, edit) => {
    const field = edit.page.lists?.[0]?.fields.find((each) => each.name === edit.column);
    if (field && fields[name].attribute === 'href') field.read = 'link';
    return edit;
  };
  const valuesOf = (page, n) => (extract(document, page, url).lists[0] ?? []).map((item) => item.fields[n]);
  const judge = () => {
    const got = valuesOf(context.page, 0);
    const pairs = pair(column(key), got);
    const common = pairs.filter((at) => at >= 0).length;
    return { got, pairs, common, right: common >= ENOUGH * Math.max(records.length, got.length) };
  };

  const first = aimAt(key, 0);
  const opening = reading(key, click(first.target));
  Object.assign(context, {
    page: opening.page,
    anchor: first.target,
    activeColumn: opening.column,
    columnNames: [opening.column],
  });
  let clicks = 1;
  let verdict = judge();
  const trail = [`${verdict.got.length} rows, ${verdict.common} in common`];
  for (; !verdict.right && clicks <= CORRECTIONS && context.page.lists; clicks++) {
    const [list] = context.page.lists;
    const missed = verdict.pairs.findIndex((at, i) => at < 0 && labelled(key, i));
    const taken = select(document, list.selector).flatMap((item) => select(item, list.fields[0].selector).slice(0, 1));
    const wrong = taken.filter((match) => !items.some((item) => item.contains(match)));
    const target = wrong.length > records.length - verdict.common || missed < 0 ? wrong[0] : aimAt(key, missed).target;
    if (!target) break;
    context.page = click(target).page;
    verdict = judge();
    trail.push(`${verdict.got.length} rows, ${verdict.common} in common`);
  }

  const others = (verdict.right ? names.filter((name) => name !== key && column(name).some(Boolean)) : []).map(
    (name) => {
      const i = records.findIndex((record, n) => record[name] && verdict.pairs[n] >= 0 && labelled(name, n));
      if (i < 0) return { name, right: false, wrong: records.length, example: [] };
      const { target, widened } = aimAt(name, i);
      const [{ fields: before, selector }] = context.page.lists;
      // The title's own link is a reading of the title's column.
      const own =
        fields[name].attribute === 'href' &&
        select(document, selector).some((item) =>
          select(item, before[0].selector).some(
            (match) => match.contains(target) || (target.contains(match) && textOf(target) === textOf(match)),
          ),
        );
      const edit = own
        ? { page: { lists: [{ selector, fields: [before[0], { ...before[0], name: 'link' }] }] }, column: 'link' }
        : click(target);
      const { page } = reading(name, edit);
      const rows = pair(column(key), valuesOf(page, 0));
      const got = valuesOf(page, 1);
      const offered = (n) =>
        [labelled(name, n), ...(labelled(name, n)?.closest('picture')?.children ?? [])]
          .flatMap((each) => [...(each?.attributes ?? [])].map(({ value }) => value))
          .join(' ');
      const same = (n) => {
        const [wanted, value] = [squash(records[n][name]), squash(got[rows[n]])];
        if (isText(name)) return agrees(wanted, value);
        // Gleaner takes the largest size of a picture, and the label its `src`.
        const file = got[rows[n]]?.replace(/^https?:\/\/[^/]+/, '');
        return (
          wanted === value ||
          (fields[name].attribute === 'src' &&
            !!file &&
            [file, decodeURI(file)].some((each) => offered(n).includes(each)))
        );
      };
      const paired = records.flatMap((_, n) => (rows[n] >= 0 ? n : []));
      const wrong = paired.filter((n) => !same(n));
      const example = wrong
        .slice(0, 1)
        .map((n) => [records[n][name], got[rows[n]]].map((value) => String(value).slice(0, 70)));
      return {
        name,
        widened,
        right: paired.length > 0 && wrong.length <= (1 - ENOUGH) * paired.length + 1e-9,
        wrong: wrong.length,
        example,
        field: page.lists?.[0]?.fields[1],
      };
    },
  );

  return { right: verdict.right, clicks, widened: first.widened, trail, page: context.page, others, times };
}

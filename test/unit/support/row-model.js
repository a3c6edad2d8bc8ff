// The row rules, written as plainly as they can be, for a generated site. It shares no code with the product.
import { valueAt } from './generated-site';

export function modelRows({ shapes, pages, starts }) {
  const typeOf = (path) => path.split('/')[1];
  const cellsOf = (values) => Object.fromEntries(Object.entries(values).map(([name, { text }]) => [name, text]));
  const rows = [];
  const give = (values, failed) => rows.push({ cells: cellsOf(values), failed });
  const has = (values) => Object.keys(values).length > 0;

  // `path` lists the page types from the start to here, each with the values that led into it.
  const isBack = (link, path) => path.some((step) => step.type === link.to);
  const onlyBack = (scope, path) =>
    !scope.fields.length &&
    scope.lists.every((list) => onlyBack(list, path)) &&
    scope.links.every((link) => isBack(link, path));
  const hasBack = (scope, path) =>
    scope.links.some((link) => isBack(link, path)) || scope.lists.some((list) => hasBack(list, path));
  const isBranch = (link, path) =>
    !isBack(link, path) &&
    (link.all || shapes[link.to].paged || branches(shapes[link.to], [...path, { type: link.to }]));
  const branches = (scope, path) =>
    scope.lists.some((list) => !onlyBack(list, path)) || scope.links.some((link) => isBranch(link, path));
  const holdsAnything = (item) =>
    item.filled.length > 0 || item.links.some((found) => found.length) || item.lists.flat().some(holdsAnything);
  const taken = (link, found) => (link.all ? found : found.slice(0, 1));

  const appeared = new Set();
  const discovered = new Map();
  const fruitful = new Set();
  const postponed = [];

  /** 4: a row for a scope without others, unless pages that a hub below it found will carry its values. */
  function giveAlone(values, failed, path, known) {
    const hubs = [...discovered.values()].slice(known).filter((way) => way.length > path.length && way.at(-1).branch);
    if (!hubs.length) return give(values, failed);
    rows.push(undefined);
    postponed.push([hubs.map((way) => way.at(-1)), values, failed]);
  }

  /** 1, 2: a scope's own values with its joins'. The deeper wins, and of two as deep, the earlier. */
  function held(scope, content, place, depth, path, above) {
    const values = Object.fromEntries(content.filled.map((name) => [name, { text: valueAt(place, name), depth }]));
    const own = { ...values };
    let failed = false;
    const found = scope.links.map((link, i) => {
      const targets = taken(link, content.links[i]);
      if (isBack(link, path))
        return targets.map((to) => [to, path.slice(0, path.findIndex((step) => step.type === link.to) + 1)]);
      if (isBranch(link, path) || !targets.length) return [];
      appeared.add(targets[0]);
      failed ||= !pages[targets[0]];
      if (!pages[targets[0]]) return [];
      const into = { ...above, ...own };
      const joined = held(
        shapes[link.to],
        pages[targets[0]],
        targets[0],
        depth + 1,
        [...path, { type: link.to, above: into }],
        into,
      );
      for (const [name, value] of Object.entries(joined.values))
        if (value.depth > (values[name]?.depth ?? -1)) values[name] = value;
      failed ||= joined.failed;
      return joined.found.flat();
    });
    return { values, failed, found };
  }

  /** 3, 8 */
  function branch(scope, content, place, path, values, failed, found, entered = new Set()) {
    for (const [i, list] of scope.lists.entries()) {
      for (const [n, item] of content.lists[i].entries()) {
        if (!holdsAnything(item)) continue;
        const [before, known] = [rows.length, discovered.size];
        const own = held(list, item, `${place}.${i}.${n}`, 0, path, values);
        const [all, lost] = [{ ...values, ...own.values }, failed || own.failed];
        branch(list, item, `${place}.${i}.${n}`, path, all, lost, own.found);
        if (rows.length === before && !onlyBack(list, path) && (has(all) || lost)) giveAlone(all, lost, path, known);
      }
    }
    for (const [i, link] of scope.links.entries()) {
      for (const [to, way] of found[i])
        if (!discovered.has(`${to} ${way.at(-1).type}`)) discovered.set(`${to} ${way.at(-1).type}`, way);
      for (const to of isBranch(link, path) ? taken(link, content.links[i]) : []) {
        if (!entered.has(i + to))
          chain(to, [...path, { type: link.to, above: values, failed, branch: true }], new Set());
        entered.add(i + to);
      }
    }
  }

  /** 4, 6, 7 */
  function chain(first, path, seen) {
    const { type, above, failed = false } = path.at(-1);
    const [shape, before, known, entered] = [shapes[type], rows.length, discovered.size, new Set()];
    let opening;
    let fallback;
    let emptyInARow = 0;
    for (let at = first; at && !seen.has(at) && emptyInARow < 5; at = pages[at]?.next) {
      seen.add(at);
      appeared.add(at);
      if (!pages[at]) {
        give({ ...above, ...opening }, true);
        break;
      }
      const own = held(shape, pages[at], at, 0, path, above);
      opening ??= own.values;
      const [all, lost] = [{ ...above, ...opening, ...own.values }, failed || own.failed];
      fallback ??= [all, lost];
      branch(shape, pages[at], at, path, all, lost, own.found, entered);
      if (!branches(shape, path) && (has(all) || lost || hasBack(shape, path))) give(all, lost);
      emptyInARow = shape.lists.length && !pages[at].lists.flat().some(holdsAnything) ? emptyInARow + 1 : 0;
    }
    if (rows.length === before && fallback && !hasBack(shape, path) && (has(fallback[0]) || fallback[1]))
      giveAlone(...fallback, path, known);
  }

  const started = new Set();
  for (const start of starts) chain(start, [{ type: typeOf(start), above: {} }], started);
  for (const [key, path] of discovered) {
    const [to] = key.split(' ');
    const before = rows.length;
    if (to.startsWith('/')) chain(to, path, appeared);
    if (rows.length > before) fruitful.add(path.at(-1));
  }
  for (const [hubs, ...row] of postponed) if (!hubs.some((hub) => fruitful.has(hub))) give(...row);
  return rows.filter(Boolean);
}

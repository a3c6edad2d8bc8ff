// Imports every Web Scraper sitemap of a folder with `gleaner convert`, and checks that no reachable selector is lost.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandFolder } from '../support/command.js';

const [corpus] = process.argv.slice(2);
if (!corpus) throw new Error('Give the folder of the sitemaps.');
const sitemaps = readdirSync(corpus)
  .filter((name) => name.endsWith('.json'))
  .map((name) => ({ ...JSON.parse(readFileSync(join(corpus, name), 'utf8').replace(/^\uFEFF/, '')), _id: name }));

const folder = commandFolder();
const { out, messages, status } = await folder.gleaner('convert', folder.write('all.json', sitemaps));
await folder.remove();
if (status) throw new Error(messages);
const recipes = new Map(JSON.parse(out).map((recipe) => [recipe.name, recipe]));

function reachable(selectors) {
  const ids = new Set(['_root']);
  for (const id of ids) for (const each of selectors) if (each.parentSelectors.includes(id)) ids.add(each.id);
  return selectors.filter(({ id }) => ids.has(id));
}

const strings = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(strings));
const firstPart = (css) => css.split(',')[0].trim().replace('_parent_', '');

/** Its CSS stands in the recipe's pages, and so does a column of its name if it is a value. */
function isKept({ id, type, selector, clickElementSelector }, { pages }) {
  const texts = strings(pages);
  const isValue = /Text|HTML|Attribute|Image|Group/.test(type);
  const css = firstPart(clickElementSelector ?? selector ?? '');
  return texts.some((text) => text.includes(css)) && (!isValue || texts.includes(id) || texts.includes(`${id}-src`));
}

let [all, named, lost] = [0, 0, 0];
for (const { _id, selectors } of sitemaps)
  for (const each of reachable(selectors)) {
    all++;
    if (recipes.has(_id) && isKept(each, recipes.get(_id))) continue;
    const isNamed = messages.includes(`${_id}: “${each.id}”`);
    [named, lost] = [named + Number(isNamed), lost + Number(!isNamed)];
    console.log(`${isNamed ? 'Named' : 'Lost'}: ${_id} ${each.type} ${each.id} ${each.selector}`);
  }
console.error(messages);
console.log(
  `${recipes.size} of ${sitemaps.length} import. Of ${all} reachable selectors, ${named} are left out by name and ${lost} lost.`,
);
process.exitCode = Number(lost > 0 || recipes.size < sitemaps.length);

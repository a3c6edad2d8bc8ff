import { formatList } from '../../core/base/text';
import { loadsInPlace } from '../../core/recipe/live';
import { planOf } from '../../core/recipe/plan';
import type { Recipe, Step } from '../../core/recipe/schema';
import { columnsOf } from '../../core/recipe/scopes';
import { validateRecipe } from '../validate/parse';
import { columnNamesOf } from './columns';
import { PageTypeBuilder } from './page-type-builder';
import { SelectorTree } from './selector-tree';
import {
  type AddNote,
  asText,
  parseSitemapSelectors,
  quoteValue,
  type RawObject,
  ROOT_ID,
  type SitemapSelector,
} from './selectors';
import { setupSteps } from './setup';
import { convertSitemapXmlLink, convertStartUrls, type RecipeStart } from './starts';

const MAX_SELECTORS = 1000;
/**
 * Web Scraper follows a loop of links to its end, and a loop of single links gets only one page further at each depth.
 */
const LOOP_DEPTH = 1_000_000;

export interface ImportedRecipe {
  recipe: Recipe;
  /** Each note names something that did not carry over unchanged. */
  notes: string[];
}

export const sitemapNameOf = (sitemap: RawObject) => asText(sitemap._id).trim() || 'Web Scraper sitemap';

/**
 * A recipe has one kind of start, so each Sitemap.xml link becomes a recipe of its own. Most sitemaps give one recipe.
 */
export function convertSitemap(sitemap: RawObject): ImportedRecipe[] {
  const entries = sitemap.selectors as unknown[];
  if (entries.length > MAX_SELECTORS)
    throw new Error(`it has more selectors than the limit of ${MAX_SELECTORS.toLocaleString('en')}`);
  const notes = new Set<string>();
  const note: AddNote = (id, text) => notes.add(`${quoteValue(id)} ${text}`);
  const tree = new SelectorTree(parseSitemapSelectors(entries, note));
  const reached = tree.descendantsOf(ROOT_ID);
  const unreachable = tree.all.filter((each) => !reached.has(each) && each.kind);
  for (const each of unreachable)
    note(
      each.id,
      `never runs, because no path leads to it from the start.${columnNamesOf(each).length ? ' Its column stays empty.' : ''}`,
    );
  const loops = [...reached].filter((each) => tree.isLoop(each));
  for (const { id } of loops) note(id, 'only leads to more pages, so it has no columns.');

  const starts = convertStartUrls(sitemap.startUrl, (text) => notes.add(text));
  const setup = setupSteps(sitemap.websiteStateSetup, note);
  const isXml = ({ kind }: SitemapSelector) => kind === 'SitemapXmlLink';
  const [own, xml] = [tree.childrenOf(ROOT_ID).filter((each) => !isXml(each)), [...reached].filter(isXml)];
  const sources = [
    ...(own.length || !xml.length ? [{ id: ROOT_ID, starts }] : []),
    ...xml.map((link) => ({ id: link.id, starts: convertSitemapXmlLink(link, starts, note) })),
  ];
  const isClick = ({ kind }: SitemapSelector) => kind === 'ElementClick' || kind === 'Pagination';
  const columns = tree.all
    .filter((each) => !loops.includes(each))
    .flatMap((each) => (isClick(each) ? each.id : columnNamesOf(each)));
  const clicks = new Set(tree.all.filter(isClick).map(({ id }) => id));
  const recipes = sources.map(({ id, starts: from }, i) => {
    const name = i ? `${sitemapNameOf(sitemap)} – ${id}` : sitemapNameOf(sitemap);
    if (i) note(id, `starts from a sitemap.xml, so it becomes a recipe of its own, “${name}”.`);
    return recipeOf(name, from, new PageTypeBuilder(tree, note), id, setup);
  });
  const filled = new Set(recipes.flatMap(columnsOf));
  const blanks = [...new Set(columns)].filter((name) => !filled.has(name) && !clicks.has(name));
  if (!filled.size)
    notes.add(`Nothing is collected${blanks.length ? ` for ${formatList(blanks.map(quoteValue))}` : ''} yet.`);
  return recipes.map((bare) => {
    const derived = blanks.length ? blanks.map((name) => ({ name, from: '_blank' })) : undefined;
    const present = new Set([...columnsOf(bare), ...blanks]);
    const recipe = { ...bare, columns: [...new Set(columns)].filter((name) => present.has(name)), derived };
    return { recipe: validateRecipe(JSON.parse(JSON.stringify(recipe))), notes: [...notes] };
  });
}

function recipeOf(name: string, starts: RecipeStart, pages: PageTypeBuilder, parent: string, setup: Step[]): Recipe {
  const page = pages.typeFor(
    pages.tree.childrenOf(parent).filter(({ kind }) => kind !== 'SitemapXmlLink'),
    'start',
  );
  const first = pages.types.get(page) ?? {};
  if (setup.length) {
    first.steps = [...setup, ...(first.steps ?? [])];
    first.live = undefined;
    if (first.next && !loadsInPlace(first) && !first.steps.some(({ each }) => each)) first.next.anew = true;
  }
  const recipe: Recipe = { version: 1, name, start: { ...starts, page }, pages: Object.fromEntries(pages.types) };
  return planOf(recipe).routes.some(({ hasBackLink }) => hasBackLink)
    ? { ...recipe, crawl: { maxDepth: LOOP_DEPTH } }
    : recipe;
}

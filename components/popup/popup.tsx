import { LayoutDashboard, MousePointerClick } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { siteOf } from '../../lib/address/sites';
import { readsData } from '../../lib/recipe/format';
import { crawlSettings, type Recipe } from '../../lib/recipe/schema';
import { pageTypeOf } from '../../lib/recipe/scopes';
import { sitesOf } from '../../lib/recipe/sites-of';
import { dataHash, openBuilder, openDashboard, openWelcome } from '../../lib/screens';
import { listRecipes } from '../../lib/store/recipes';
import type { SavedRecipe } from '../../lib/store/records';
import { isUnderWay } from '../../lib/store/runs';
import { openDataAt } from '../builder/open-data';
import { Brand } from '../shared/brand';
import { Button } from '../shared/button';
import { useLive, useRuns } from '../shared/use-live';
import './popup.css';
import { RecipeCard } from './recipe-card';
import { SiteJobs } from './site-jobs';
import type { Tab } from './tab-kind';

const startsAtData = (recipe: Recipe) => readsData(pageTypeOf(recipe, recipe.start.page));

export function Popup({ tab, closed }: { tab?: Tab; closed?: string }) {
  const recipes = useLive(listRecipes) ?? [];
  const runs = useRuns() ?? [];
  // A run from another site stays while the popup is open, although showing it marks it as seen.
  const [news] = useState(new Set<number>());
  for (const [i, run] of runs.entries()) {
    if (isUnderWay(run) || (i === 0 && run.state === 'finished' && !run.seen)) news.add(run.id);
  }
  const isHere = ({ recipe }: SavedRecipe) => !!tab && sitesOf(recipe).includes(siteOf(tab.url));
  const runsOf = ({ id }: SavedRecipe) =>
    runs.filter((run) => run.recipeId === id).filter((run, i) => i === 0 || isUnderWay(run));
  const hasNews = (saved: SavedRecipe) => runsOf(saved).some((run) => news.has(run.id));
  const shown = recipes.filter((saved) => isHere(saved) || hasNews(saved));

  const runsOnTab = (saved: SavedRecipe) =>
    tab && !tab.isData && isHere(saved) && !startsAtData(saved.recipe) && crawlSettings(saved.recipe).login;

  async function build(recipeId?: number) {
    const saved = recipes.find(({ id }) => id === recipeId);
    if (saved && startsAtData(saved.recipe)) await openDashboard(dataHash(saved.id, saved.recipe.start.page));
    else if (tab?.isData && !saved) await openDataAt(tab.url);
    else if (tab) await openBuilder(tab.id, recipeId);
    window.close();
  }

  return (
    <main class="popup stack">
      <header class="row">
        <h1 class="row grow">
          <Brand />
        </h1>
        <Button look="quiet" icon={LayoutDashboard} onClick={() => openDashboard()}>
          Dashboard
        </Button>
      </header>
      <div class="scrape row">
        <Button look="primary" grow icon={MousePointerClick} disabled={!tab} onClick={() => build()}>
          Scrape this page
        </Button>
      </div>
      {!tab && (
        <p class="soft hint">
          {closed}{' '}
          <Button look="link" onClick={openWelcome}>
            Try the practice shop
          </Button>
        </p>
      )}
      {tab && (tab.isData || !shown.length) && (
        <p class="soft hint">
          {tab.isData ? 'This page is data. Tick what you want in it' : 'Click what you want on the page'}, and get it
          as a table.
        </p>
      )}
      {shown
        .toSorted((a, b) => Number(hasNews(b)) - Number(hasNews(a)))
        .map((saved) => (
          <RecipeCard
            key={saved.id}
            saved={saved}
            runs={runsOf(saved)}
            tab={runsOnTab(saved) ? tab : undefined}
            onEdit={isHere(saved) ? build : undefined}
          />
        ))}
      {tab && !tab.isData && <SiteJobs url={tab.url} onAdjust={build} />}
    </main>
  );
}

import { LayoutDashboard, MousePointerClick, Pencil, Table2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { isWebAddress } from '../../lib/address/normalise';
import { siteOf } from '../../lib/address/sites';
import { columnsOf, pageTypeOf } from '../../lib/recipe/scopes';
import { sitesOf } from '../../lib/recipe/sites-of';
import { listRecipes } from '../../lib/store/recipes';
import type { Run, SavedRecipe } from '../../lib/store/records';
import { isUnderWay } from '../../lib/store/runs';
import { requestRun } from '../run/actions';
import { RunButtons } from '../run/run-buttons';
import { RunCard } from '../run/run-card';
import { Brand } from '../shared/brand';
import { Button } from '../shared/button';
import { dashboardHash, dataHash, openBuilder, openDashboard } from '../shared/screens';
import { useLive, useRuns } from '../shared/use-live';
import './popup.css';
import { browser } from 'wxt/browser';
import { readsData } from '../../lib/recipe/format';
import { crawlSettings } from '../../lib/recipe/schema';
import { openDataAt } from '../builder/open-data';
import { useResult } from '../shared/use-result';
import { NextRun } from '../watch/schedule-button';
import { SiteJobs } from './site-jobs';

const FINDINGS_SHOWN = 2;
/** Chrome keeps every extension out of its store. */
const STORE = /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore)\//;

export function Popup({ tab }: { tab: { id?: number; url?: string } }) {
  const { value: isData } = useResult(() => showsData(tab.id as number), []);
  const recipes = useLive(listRecipes) ?? [];
  const runs = useRuns() ?? [];
  const site = tab.url && isWebAddress(tab.url) && !STORE.test(tab.url) ? siteOf(tab.url) : undefined;
  // A run from another site stays while the popup is open, although showing it marks it as seen.
  const [news] = useState(new Set<number>());
  for (const [i, run] of runs.entries()) {
    if (isUnderWay(run) || (i === 0 && run.state === 'finished' && !run.seen)) news.add(run.id);
  }
  const isHere = ({ recipe }: SavedRecipe) => !!site && sitesOf(recipe).includes(site);
  const runsOf = ({ id }: SavedRecipe) =>
    runs.filter((run) => run.recipeId === id).filter((run, i) => i === 0 || isUnderWay(run));
  const hasNews = (saved: SavedRecipe) => runsOf(saved).some((run) => news.has(run.id));
  const shown = recipes.filter((saved) => isHere(saved) || hasNews(saved));

  async function build(recipeId?: number) {
    const recipe = recipes.find(({ id }) => id === recipeId)?.recipe;
    if (recipe && readsData(pageTypeOf(recipe, recipe.start.page)))
      await openDashboard(dataHash(recipeId as number, recipe.start.page));
    else if (isData && !recipe) await openDataAt(tab.url as string);
    else await openBuilder(tab.id as number, recipeId);
    window.close();
  }

  return (
    <main class="popup stack">
      <header class="row">
        <Brand />
        <Button look="quiet" icon={LayoutDashboard} onClick={() => openDashboard()}>
          Dashboard
        </Button>
      </header>
      <div class="scrape row">
        <Button look="primary" grow icon={MousePointerClick} disabled={!site} onClick={() => build()}>
          Scrape this page
        </Button>
      </div>
      {!site && <p class="soft hint">Gleaner cannot read this page. Go to a website first.</p>}
      {site && (isData || !shown.length) && (
        <p class="soft hint">
          {isData ? 'This page is data. Tick what you want in it' : 'Click what you want on the page'}, and get it as a
          table.
        </p>
      )}
      {shown
        .toSorted((a, b) => Number(hasNews(b)) - Number(hasNews(a)))
        .map((saved) => (
          <RecipeCard
            key={saved.id}
            saved={saved}
            runs={runsOf(saved)}
            tab={
              isHere(saved) &&
              !isData &&
              !readsData(pageTypeOf(saved.recipe, saved.recipe.start.page)) &&
              crawlSettings(saved.recipe).login
                ? { id: tab.id as number, url: tab.url as string }
                : undefined
            }
            onEdit={isHere(saved) ? build : undefined}
          />
        ))}
      {site && !isData && <SiteJobs url={tab.url as string} onAdjust={build} />}
    </main>
  );
}

async function showsData(tabId: number): Promise<boolean> {
  const [frame] = await browser.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    func: () => document.contentType,
  });
  return /json|csv|text\/plain|(\/|(rss|atom|rdf)\+)xml/.test(frame?.result ?? '');
}

function RecipeCard({
  saved: { id, recipe },
  runs,
  tab,
  onEdit,
}: {
  saved: SavedRecipe;
  runs: Run[];
  /** The open tab, if it is on one of the recipe's sites. */
  tab?: { id: number; url: string };
  onEdit?(id: number): unknown;
}) {
  const columns = columnsOf(recipe);
  return (
    <article class="card stack" aria-label={recipe.name}>
      <div class="row">
        <div class="grow">
          <h2 class="clip" title={recipe.name}>
            {recipe.name}
          </h2>
          <p class="soft clip">{columns.join(', ') || 'No columns yet'}</p>
        </div>
        {onEdit && <Button look="quiet" icon={Pencil} title="Edit on this page" onClick={() => onEdit(id)} />}
        {!runs.some(isUnderWay) && (
          <RunButtons disabled={!columns.length} onRun={(trial) => requestRun({ recipeId: id, trial }, recipe)} />
        )}
      </div>
      <NextRun id={id} />
      {tab && columns.length > 0 && !runs.some(isUnderWay) && (
        <div class="row">
          <Button
            look="link"
            title="For a view that you have filtered or logged in to"
            onClick={() => requestRun({ recipeId: id, trial: false, tab }, recipe)}
          >
            Run on this tab as it is now
          </Button>
        </div>
      )}
      {runs.map((run) => (
        <RunCard key={run.id} run={run} most={FINDINGS_SHOWN}>
          <Button icon={Table2} onClick={() => openDashboard(dashboardHash(id, run.id))}>
            See rows
          </Button>
        </RunCard>
      ))}
    </article>
  );
}

import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { PRACTICE_SITE } from '../../lib/core/base/practice-address';
import { sitesOf } from '../../lib/core/recipe/recipe-sites';
import { listRecipes } from '../../lib/data/store/recipes';
import { useLiveQuery, useRuns } from '../shared/controls/use-live-query';

/** Chrome has no event for a popup or a panel that opens. */
const POLL_MS = 250;

/** How many of the three clicks have been made, and whether the icon is in the toolbar. */
export function useTutorialProgress(): { clicks: number; isPinned: boolean } {
  const [opened, setOpened] = useState(0);
  const [isPinned, setPinned] = useState(false);
  const [recipes, runs] = [useLiveQuery(listRecipes), useRuns()];
  useEffect(() => {
    const timer = setInterval(async () => {
      const screens = (await browser.runtime.getContexts({})).map(({ documentUrl }) => documentUrl).join();
      setOpened(screens.includes('/sidepanel.html') ? 2 : Number(screens.includes('/popup.html')));
      setPinned((await browser.action.getUserSettings()).isOnToolbar);
    }, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  const hasRun = recipes?.some(
    ({ id, recipe }) => sitesOf(recipe).includes(PRACTICE_SITE) && runs?.some(({ recipeId }) => recipeId === id),
  );
  return { clicks: hasRun ? 3 : opened, isPinned };
}

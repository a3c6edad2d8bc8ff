import { count } from '../../lib/core/base/text';
import { crawlSettings, withCrawl } from '../../lib/core/recipe/crawl-settings';
import { needsTab } from '../../lib/core/recipe/live';
import type { DataForecast } from '../../lib/page/site-data/data-forecast';
import { withPage } from '../../lib/recipe-io/edit/changes';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';

/** Sets the shown page type's `live`. A window always has the person's login, so choosing one turns that on. */
export function chooseLive(builder: PanelBuilder, live: boolean | undefined): void {
  const page = { ...builder.shownPage.value, live };
  builder.change((old) => withCrawl(withPage(old, builder.editor.type.value, page), live ? { login: true } : {}));
}

const LACKS = {
  scripts: 'JavaScript draws this page, so a run reads it in a small window.',
  refused: 'The site keeps this page from a plain fetch, so a run reads it through a small window.',
};

function describeForecast({ rows, perRequest, isEmbedded }: DataForecast): string {
  const all = rows ? `all ${count(rows, 'row')}` : 'every row';
  return perRequest
    ? `${all}, ${perRequest} in each request`
    : `${all} ${isEmbedded ? 'from the page itself' : 'in one request'}`;
}

/** Says how a run will read the page, unless a plain fetch seems to do, and lets the person choose otherwise. */
export function ReadMethodChoice({ builder }: { builder: PanelBuilder }) {
  const page = builder.shownPage.value;
  const { lack } = builder.liveCheck;
  const choice = (live: boolean | undefined, words: string) => (
    <Button variant="link" onClick={() => chooseLive(builder, live)}>
      {words}
    </Button>
  );
  const forecast = builder.pageData.forecast.value;
  if (forecast) return <p class="plan soft">Read from the site’s own data: {describeForecast(forecast)}.</p>;
  if (needsTab(page)) return <p class="plan soft">A run reads this page in a small window of its own.</p>;
  if (typeof page.live === 'boolean')
    return (
      <p class="plan soft">
        {page.live ? 'A run reads this page in a small window.' : 'A run fetches this page without its JavaScript.'}{' '}
        {page.live ? choice(false, 'Fetch it instead') : choice(true, 'Use a window')} ·{' '}
        {choice(undefined, 'Let the run decide')}
      </p>
    );
  if (!lack) return null;
  return crawlSettings(builder.shownRecipe.value).login ? (
    <p class="plan soft">
      {LACKS[lack]} {choice(false, 'Fetch it instead')}
    </p>
  ) : (
    <p class="caution">
      Some of these values need JavaScript or your login. A run can read them only in a window, which has both.{' '}
      {choice(true, 'Use a window')}
    </p>
  );
}

import { ListChecks, type LucideIcon, Newspaper, Search, SlidersHorizontal } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { collectArticles, findWord, SITE_PAGES, siteAudit } from '../../lib/core/recipe/jobs';
import type { Recipe } from '../../lib/core/recipe/schema';
import { ensureRecipe } from '../../lib/data/store/recipes';
import { Button } from '../shared/controls/button';
import { Check } from '../shared/controls/check';
import { LimitField } from '../shared/controls/limit-field';
import { attempt } from '../shared/controls/toast';
import { requestRun } from '../shared/run/actions';

/** The ready-made recipes. Each starts at this page and follows the site's links. */
export function SiteJobs({ url, onAdjust }: { url: string; onAdjust(recipeId: number): unknown }) {
  const [isAsking, setAsking] = useState(false);
  const [word, setWord] = useState('');
  const [first, setFirst] = useState(false);
  const [maxPages, setMaxPages] = useState<number | undefined>(SITE_PAGES);
  const search = /[^\s*]/.test(word) ? findWord(url, word, { first, maxPages: maxPages ?? SITE_PAGES }) : undefined;

  async function run(recipe: Recipe) {
    await requestRun({ recipeId: await ensureRecipe(recipe), trial: false }, recipe);
    setAsking(false);
  }

  const job = (
    icon: LucideIcon,
    name: string,
    hint: string,
    recipe: Recipe | undefined,
    act = () => recipe && run(recipe),
  ) => (
    <div class="row">
      <Button look="quiet" grow icon={icon} onClick={act}>
        <b>{name}</b> <span class="soft clip">{hint}</span>
      </Button>
      {recipe && (
        <Button
          look="quiet"
          icon={SlidersHorizontal}
          title={`Adjust “${name}” first`}
          onClick={async () => onAdjust(await ensureRecipe(recipe))}
        />
      )}
    </div>
  );
  return (
    <fieldset class="jobs" aria-label="The whole site">
      {job(ListChecks, 'Site audit', 'titles, status and broken links', siteAudit(url))}
      {job(Newspaper, 'Collect articles', 'headline, author, date, text', collectArticles(url))}
      {job(
        Search,
        'Find a word',
        'on any page of this site',
        isAsking ? search : undefined,
        () => void setAsking(!isAsking),
      )}
      {isAsking && (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (search) void attempt(() => run(search));
          }}
        >
          <div class="row">
            <input
              ref={(input) => void (word || input?.focus())}
              class="grow"
              type="text"
              aria-label="Word to find"
              placeholder="A word or phrase. refund* finds refunds"
              value={word}
              onInput={({ currentTarget }) => setWord(currentTarget.value)}
            />
            <button type="submit" class="button primary" disabled={!search}>
              Find
            </button>
          </div>
          <div class="row">
            <Check on={first} onChange={setFirst}>
              Stop at the first page
            </Check>
            <span class="grow" />
            Up to <LimitField label="Most pages" value={maxPages} onChange={setMaxPages} /> pages
          </div>
        </form>
      )}
    </fieldset>
  );
}

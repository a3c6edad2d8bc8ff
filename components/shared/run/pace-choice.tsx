import { count, duration } from '../../../lib/core/base/words';
import { crawlSettings, type Recipe } from '../../../lib/core/recipe/schema';
import { withCrawl } from '../../../lib/core/recipe/with-crawl';
import { estimateMs, PACES, type PaceName, paceOf } from '../../../lib/engine/crawl/paces';
import type { PageCount } from '../../../lib/runtime/panel/estimate';
import { attempt } from '../controls/toast';

const MEANINGS = 'Gentle: one request in 2 s. Normal: two a second. Fast: six at once, with no pause.';

interface Props {
  recipe: Recipe;
  pages: PageCount;
  /** What the site's robots.txt asks for. */
  crawlDelayMs?: number;
  onChange(recipe: Recipe): unknown;
}

export function PaceChoice({ recipe, pages: { pages, open }, crawlDelayMs, onChange }: Props) {
  const pace = paceOf(recipe);
  const time = duration(estimateMs(pages, crawlSettings(recipe), crawlDelayMs));
  const perHundred = duration(estimateMs(100, crawlSettings(recipe), crawlDelayMs));
  return (
    <div class="pace row">
      <select
        aria-label="Pace"
        title={MEANINGS}
        value={pace ?? ''}
        onChange={({ currentTarget }) =>
          attempt(() => onChange(withCrawl(recipe, PACES[currentTarget.value as PaceName])))
        }
      >
        {!pace && <option value="">Custom</option>}
        {Object.keys(PACES).map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <span class="soft">
        {open && pages < 3
          ? `${perHundred} for 100 pages`
          : `${count(pages, 'page')}, ${open ? `${time} or more` : `about ${time}`}`}
      </span>
    </div>
  );
}

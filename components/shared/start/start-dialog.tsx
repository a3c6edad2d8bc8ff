import { useMemo, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { shorten } from '../../../lib/core/base/words';
import { formatOf } from '../../../lib/core/recipe/format';
import { SITE_PAGES } from '../../../lib/core/recipe/jobs';
import { isLive } from '../../../lib/core/recipe/live';
import { crawlSettings, type Recipe } from '../../../lib/core/recipe/schema';
import { columnsOf, pageTypeOf } from '../../../lib/core/recipe/scopes';
import { namedAddresses } from '../../../lib/core/recipe/start';
import { withCrawl } from '../../../lib/core/recipe/with-crawl';
import { isWebAddress } from '../../../lib/core/url/normalise';
import { plainHosts, typedAddress } from '../../../lib/core/url/typed';
import { followsEveryLink, type Starts, withEveryLink, withStarts } from '../../../lib/recipe-io/edit/start-changes';
import { patternFault } from '../../../lib/recipe-io/validate/check-start';
import { sitemapPeeker } from '../../../lib/runtime/panel/peek-sitemap';
import { Button } from '../controls/button';
import { Check } from '../controls/check';
import { Dialog } from '../controls/dialog';
import { Fault } from '../controls/fault';
import { Select } from '../controls/select';
import { useResult } from '../controls/use-result';
import { Addresses, type Origin } from './addresses';
import { Reach } from './reach';
import './start.css';

const ORIGINS = { typed: 'Addresses', file: 'File', run: 'Earlier run', sitemap: 'Sitemap' };

interface Props {
  recipe: Recipe;
  title?: string;
  /** The page that the person is on. Gleaner may read its site. */
  tabUrl?: string;
  /** It opens with "Follow every link" on. */
  wantsEveryLink?: boolean;
  /** `example` is a page of the sitemap. */
  onSave(recipe: Recipe, example?: string): unknown;
  onClose(): void;
}

/** Where a run starts, and how far it goes from there. */
export function StartDialog({ recipe, title = 'Where to start', tabUrl, wantsEveryLink, onSave, onClose }: Props) {
  const needsLogin = Object.values(recipe.pages).some(isLive);
  const following = { maxPages: recipe.crawl?.maxPages ?? SITE_PAGES, login: needsLogin };
  const [first = ''] = namedAddresses(recipe);
  const [origin, setOrigin] = useState<Origin | 'sitemap'>(recipe.start.sitemap ? 'sitemap' : 'typed');
  const [listed, setListed] = useState<Starts>();
  const [typed, setTyped] = useState(
    recipe.start.sitemap ? first : isWebAddress(tabUrl ?? first) ? new URL('/', tabUrl ?? first).href : '',
  );
  const [settled, setSettled] = useState(typed);
  const [follows, setFollows] = useState(wantsEveryLink ?? followsEveryLink(recipe));
  const [crawl, setCrawl] = useState<NonNullable<Recipe['crawl']>>({
    ...recipe.crawl,
    ...(wantsEveryLink && following),
  });
  const [needed, setNeeded] = useState(recipe.filters?.[0]?.column ?? '');
  const peeker = useMemo(sitemapPeeker, []);
  const present = useMemo(
    (): Starts => (first ? { urls: recipe.start.urls, carry: recipe.start.carry } : {}),
    [recipe.start],
  );

  const { page: _, ...ownStarts } = recipe.start;
  const isSitemap = origin === 'sitemap';
  const address = typedAddress(typed, plainHosts([first, tabUrl ?? '']));
  const sitemap = isSitemap && address && !patternFault(address) ? address : undefined;
  const starts = isSitemap ? sitemap && (sitemap === first && !recipe.start.urls ? ownStarts : { sitemap }) : listed;
  const isWide = isSitemap || follows;
  const { value: peek } = useResult(async () => {
    if (!sitemap || settled !== typed) return;
    const { origin: host } = new URL(sitemap);
    const mayRead = tabUrl?.startsWith(`${host}/`) || (await browser.permissions.contains({ origins: [`${host}/*`] }));
    return mayRead ? peeker({ ...recipe, crawl, start: { sitemap, page: recipe.start.page } }) : undefined;
  }, [sitemap, settled, crawl.include, crawl.exclude]);

  function follow(on: boolean) {
    setFollows(on);
    setCrawl({ ...crawl, ...(on ? following : { maxPages: undefined, maxDepth: undefined }) });
  }

  function choose(to: Origin | 'sitemap') {
    // A sitemap is the other way to all of a site's pages.
    if (to === 'sitemap' && !isSitemap && follows) follow(false);
    setOrigin(to);
  }

  async function save(chosen: Starts) {
    const filters =
      needed === (recipe.filters?.[0]?.column ?? '')
        ? recipe.filters
        : needed
          ? [{ column: needed, is: 'filled' as const }]
          : undefined;
    const reach = isWide ? crawl : { ...crawl, include: undefined, exclude: undefined };
    await onSave(withCrawl(withEveryLink(withStarts({ ...recipe, filters }, chosen), follows), reach), peek?.example);
    onClose();
  }

  const actions = (
    <Button look="primary" disabled={!starts} onClick={() => starts && save(starts)}>
      {first ? 'Save' : 'Continue'}
    </Button>
  );
  const columns = columnsOf({ ...recipe, start: { page: recipe.start.page } });
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <div class="start stack">
        {recipe.start.ask && <p class="soft">Its author wrote “{shorten(recipe.start.ask, 120)}”.</p>}
        <fieldset class="origins" aria-label="Start from">
          {Object.entries(ORIGINS).map(([each, name]) => (
            <Button key={each} look="quiet" pressed={each === origin} onClick={() => choose(each as Origin)}>
              {name}
            </Button>
          ))}
        </fieldset>
        {!isSitemap && <Addresses origin={origin} present={present} onChange={setListed} />}
        {isSitemap && (
          <>
            <input
              type="text"
              aria-label="Address of the site or its sitemap"
              placeholder="shop.example"
              spellcheck={false}
              value={typed}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
              onChange={({ currentTarget }) => setSettled(currentTarget.value)}
            />
            <Fault text={settled === typed && typed && !sitemap ? 'This is not a web address.' : undefined} />
            <p class="soft" role="status">
              {peek?.says ?? 'A site’s own address is enough: Gleaner finds its sitemap.'}
            </p>
          </>
        )}
        {formatOf(pageTypeOf(recipe, recipe.start.page)) === 'html' && (
          <Check on={follows} onChange={follow}>
            Follow every link on the site
          </Check>
        )}
        {isWide && <Reach crawl={crawl} follows={follows} onChange={(change) => setCrawl({ ...crawl, ...change })} />}
        {(isWide || needed) && columns.length > 0 && (
          <Select
            label="Rows to keep"
            value={needed}
            options={[
              ['', 'Keep every row'],
              ...columns.map((name): [string, string] => [name, `Keep rows that have “${name}”`]),
            ]}
            onChange={setNeeded}
          />
        )}
        {(isWide || !crawlSettings(recipe).login) && !needsLogin && (
          <Check on={crawl.login !== false} onChange={(login) => setCrawl({ ...crawl, login })}>
            Use my login
          </Check>
        )}
        {follows && needsLogin && <p class="caution">These pages are read in a window, which has your login.</p>}
      </div>
    </Dialog>
  );
}

import { useMemo, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { shorten } from '../../../lib/core/base/text';
import { crawlSettings, withCrawl } from '../../../lib/core/recipe/crawl-settings';
import { isLive } from '../../../lib/core/recipe/live';
import { withPost } from '../../../lib/core/recipe/post';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { columnsOf, pageTypeOf } from '../../../lib/core/recipe/scopes';
import { DEFAULT_SITE_PAGES } from '../../../lib/core/recipe/site-recipes';
import { sourceFormatOf } from '../../../lib/core/recipe/source-format';
import { namedAddresses } from '../../../lib/core/recipe/start';
import { isWebAddress } from '../../../lib/core/url/address';
import { httpOnlyHosts, parseTypedAddress } from '../../../lib/core/url/typed-address';
import {
  followsEveryLink,
  type StartSettings,
  withFollowEveryLink,
  withStartSettings,
} from '../../../lib/recipe-io/edit/start-changes';
import { startAddressError } from '../../../lib/recipe-io/validate/check-start';
import { draftReader } from '../../../lib/runtime/panel/draft-reader';
import { createSitemapPreviewer } from '../../../lib/runtime/panel/sitemap-preview';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Checkbox, ErrorMessage, Select } from '../controls/form-controls';
import { useAsync } from '../controls/use-async';
import { AddressInput, type AddressOrigin } from './address-input';
import { CrawlLimitFields } from './crawl-limit-fields';
import { PostField } from './post-field';
import './start.css';

const ORIGINS = { typed: 'Addresses', file: 'File', run: 'Earlier run', sitemap: 'Sitemap' };

interface Props {
  recipe: Recipe;
  /** The stored recipe, whose gateway setting applies to the preview of a sitemap. */
  recipeId: number | undefined;
  title?: string;
  /** The address of the person's tab, whose site Gleaner may read. */
  tabUrl?: string;
  /** True if the dialog opens with "Follow every link" on. */
  wantsEveryLink?: boolean;
  /** `example` is a page of the sitemap. */
  onSave(recipe: Recipe, example?: string): unknown;
  onClose(): void;
}

/** Where a run starts, and how far it goes from there. */
export function StartDialog({
  recipe,
  recipeId,
  title = 'Where to start',
  tabUrl,
  wantsEveryLink,
  onSave,
  onClose,
}: Props) {
  const needsLogin = Object.values(recipe.pages).some(isLive);
  const following = { maxPages: recipe.crawl?.maxPages ?? DEFAULT_SITE_PAGES, login: needsLogin };
  const [first = ''] = namedAddresses(recipe);
  const [origin, setOrigin] = useState<AddressOrigin | 'sitemap'>(recipe.start.sitemap ? 'sitemap' : 'typed');
  const [listed, setListed] = useState<StartSettings>();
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
  const startPage = pageTypeOf(recipe, recipe.start.page);
  const [posts, setPosts] = useState(!!startPage.post);
  const [post, setPost] = useState(startPage.post?.ask ? undefined : startPage.post);
  const previewSitemap = useMemo(createSitemapPreviewer, []);
  const present = useMemo(
    (): StartSettings => (first ? { urls: recipe.start.urls, carry: recipe.start.carry } : {}),
    [recipe.start],
  );

  const { page: _, ...ownStarts } = recipe.start;
  const isSitemap = origin === 'sitemap';
  const address = parseTypedAddress(typed, httpOnlyHosts([first, tabUrl ?? '']));
  const sitemap = isSitemap && address && !startAddressError(address) ? address : undefined;
  const starts = isSitemap ? sitemap && (sitemap === first && !recipe.start.urls ? ownStarts : { sitemap }) : listed;
  const isWide = isSitemap || follows;
  const mayPost = !isWide && (!first || (sourceFormatOf(startPage) !== 'html' && !isLive(startPage)));
  const { value: sitemapPreview } = useAsync(async () => {
    if (!sitemap || settled !== typed) return;
    const { origin: host } = new URL(sitemap);
    const mayRead = tabUrl?.startsWith(`${host}/`) || (await browser.permissions.contains({ origins: [`${host}/*`] }));
    const draft = { ...recipe, crawl, start: { sitemap, page: recipe.start.page } };
    return mayRead ? previewSitemap(draft, draftReader(draft, recipeId)) : undefined;
  }, [sitemap, settled, crawl.include, crawl.exclude]);

  function follow(on: boolean) {
    setFollows(on);
    setCrawl({ ...crawl, ...(on ? following : { maxPages: undefined, maxDepth: undefined }) });
  }

  function choose(to: AddressOrigin | 'sitemap') {
    // A sitemap replaces following every link, since both reach all of a site's pages.
    if (to === 'sitemap' && !isSitemap && follows) follow(false);
    setOrigin(to);
  }

  async function save(chosen: StartSettings) {
    const filters =
      needed === (recipe.filters?.[0]?.column ?? '')
        ? recipe.filters
        : needed
          ? [{ column: needed, is: 'filled' as const }]
          : undefined;
    const reach = isWide ? crawl : { ...crawl, include: undefined, exclude: undefined };
    const sent = mayPost && posts ? post : undefined;
    const posting = sent || startPage.post ? withPost(recipe, recipe.start.page, sent) : recipe;
    await onSave(
      withCrawl(withFollowEveryLink(withStartSettings({ ...posting, filters }, chosen), follows), reach),
      sitemapPreview?.example,
    );
    onClose();
  }

  const actions = (
    <Button variant="primary" disabled={!starts || (mayPost && posts && !post)} onClick={() => starts && save(starts)}>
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
            <Button key={each} variant="quiet" pressed={each === origin} onClick={() => choose(each as AddressOrigin)}>
              {name}
            </Button>
          ))}
        </fieldset>
        {!isSitemap && <AddressInput origin={origin} present={present} onChange={setListed} />}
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
            <ErrorMessage text={settled === typed && typed && !sitemap ? 'This is not a web address.' : undefined} />
            <p class="soft" role="status">
              {sitemapPreview?.summary ?? 'A site’s own address is enough: Gleaner finds its sitemap.'}
            </p>
          </>
        )}
        {sourceFormatOf(startPage) === 'html' && !(mayPost && posts) && (
          <Checkbox on={follows} onChange={follow}>
            Follow every link on the site
          </Checkbox>
        )}
        {mayPost && (
          <Checkbox on={posts} onChange={setPosts}>
            Ask an API by POST
          </Checkbox>
        )}
        {mayPost && posts && <PostField label="What to post" initial={post} onChange={setPost} />}
        {isWide && (
          <CrawlLimitFields crawl={crawl} follows={follows} onChange={(change) => setCrawl({ ...crawl, ...change })} />
        )}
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
          <Checkbox on={crawl.login !== false} onChange={(login) => setCrawl({ ...crawl, login })}>
            Use my login
          </Checkbox>
        )}
        {follows && needsLogin && <p class="caution">These pages are read in a window, which has your login.</p>}
      </div>
    </Dialog>
  );
}

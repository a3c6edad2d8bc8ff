import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../../lib/core/model/records';
import { addressesIn, type Cell } from '../../../lib/core/model/row';
import { crawlSettings } from '../../../lib/core/recipe/crawl-settings';
import { sitesOf } from '../../../lib/core/recipe/recipe-sites';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { actionOfAddress } from '../../../lib/core/url/actions';
import { isLocalAddress, siteOf } from '../../../lib/core/url/sites';
import type { HighlightedParts } from '../../../lib/data/query/snippet';
import { offSiteTest } from '../../../lib/engine/rows/off-site-addresses';
import { tableColumnNamed } from '../../../lib/engine/rows/table-column';

const MAX_PICTURES_SHOWN = 4;

export function HighlightedText({ text }: { text: HighlightedParts }) {
  return <>{text.map((piece, i) => (i % 2 ? <mark key={i}>{piece}</mark> : piece))}</>;
}

export const pictureRules = ({ table }: Run, recipe: Recipe, column: string) => ({
  strays: offSiteTest(table, tableColumnNamed(recipe, column)),
  /** Chrome would send the person's cookies to a site that Gleaner may read. */
  isAnonymous: (url: string) => !crawlSettings(recipe).login && sitesOf(recipe).includes(siteOf(url)),
});

export type PictureRules = ReturnType<typeof pictureRules>;

/** Shows thumbnails. It requests nothing that looks like an action, and a private address only for a page on that host. */
export function Pictures({ cell, pageUrl, rules }: { cell: Cell; pageUrl: string; rules: PictureRules }) {
  const isNear = (url: string) =>
    !isLocalAddress(url) || (URL.canParse(pageUrl) && new URL(url).hostname === new URL(pageUrl).hostname);
  return (
    <>
      {addressesIn(cell)
        .slice(0, MAX_PICTURES_SHOWN)
        .map((url) =>
          isNear(url) && !rules.strays(url, pageUrl) && !actionOfAddress(url) ? (
            <Picture key={url} url={url} isAnonymous={rules.isAnonymous(url)} />
          ) : (
            <span key={url} class="soft">
              Not loaded{' '}
            </span>
          ),
        )}
    </>
  );
}

/** An `img` cannot be told to go without cookies, so such a picture is fetched first. */
function Picture({ url, isAnonymous }: { url: string; isAnonymous: boolean }) {
  const [copy, setCopy] = useState<string>();
  useEffect(() => {
    if (!isAnonymous) return;
    const controller = new AbortController();
    fetch(url, { credentials: 'omit', signal: controller.signal })
      .then((response) => response.blob())
      .then((blob) => {
        const address = URL.createObjectURL(blob);
        controller.signal.addEventListener('abort', () => URL.revokeObjectURL(address));
        setCopy(address);
      })
      .catch(() => {});
    return () => controller.abort();
  }, [url, isAnonymous]);
  return <img src={isAnonymous ? copy : url} alt="" referrerpolicy="no-referrer" />;
}

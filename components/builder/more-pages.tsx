import { Check, ChevronsRight, CornerDownRight, Ellipsis, Link } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { normalise } from '../../lib/address/normalise';
import { startingAt, withPage } from '../../lib/draft/changes';
import type { Workbench } from '../../lib/draft/workbench';
import { loadsInPlace } from '../../lib/recipe/live';
import { countAddresses } from '../../lib/recipe/ranges';
import { linksIn } from '../../lib/recipe/scopes';
import { Button } from '../shared/button';
import { ListLimit } from './list-limit';
import { MoreWays } from './more-ways';

const FOLLOWING = {
  link: 'Follows Next',
  number: 'Follows Next',
  click: 'Clicks for more',
  scroll: 'Scrolls for more',
};

/** The ways on from this page: to the next one, and through its links. */
export function MorePages({ bench }: { bench: Workbench }) {
  const { type, url } = bench.here.value;
  const { next, ...page } = bench.shownPage.value;
  const { urls } = bench.draft.recipe.value.start;
  const { firstPage } = bench.found.value ?? {};
  const [isOpen, setOpen] = useState(false);
  const aim = bench.aim.value.at;
  const ready = bench.tab.value === 'linked' && !bench.isLost.value;
  const canOpenItems = !!page.lists?.length && !linksIn({ lists: page.lists }).length;
  const strayed =
    ready &&
    bench.isStart.value &&
    !page.steps &&
    countAddresses(urls) === 1 &&
    normalise(urls[0] ?? url) !== normalise(url);

  function toggleNext() {
    if (next) bench.change((recipe) => withPage(recipe, type, page), 'The run will read this page alone.');
    else bench.aimAt({ at: aim === 'next' ? 'column' : 'next' });
  }

  return (
    <>
      {strayed && (
        <p class="row wrap caution plan">
          The run starts on another page.
          <Button
            look="link"
            onClick={() => bench.change((recipe) => startingAt(recipe, url), 'The run will start here.')}
          >
            Start here instead
          </Button>
        </p>
      )}
      {ready && firstPage && bench.isStart.value && !strayed && countAddresses(urls) === 1 && (
        <p class="row wrap caution plan">
          This is not the list’s first page.
          <Button look="link" onClick={() => bench.startAt(firstPage)}>
            Start at page 1
          </Button>
        </p>
      )}
      {ready && isOpen && <MoreWays bench={bench} close={() => setOpen(false)} />}
      {next && loadsInPlace({ next }) && <ListLimit bench={bench} next={next} />}
      <div class="row">
        <Button
          grow
          icon={next ? Check : ChevronsRight}
          pressed={!!next || aim === 'next'}
          disabled={!ready}
          title={next ? 'Read this page alone' : 'Get the rows of every page'}
          onClick={toggleNext}
        >
          {next ? FOLLOWING[next.by ?? 'link'] : 'Point at Next'}
        </Button>
        {canOpenItems && (
          <Button
            grow
            icon={CornerDownRight}
            disabled={!ready}
            title="Add columns from each item’s own page"
            onClick={() => bench.openItems()}
          >
            Open each item
          </Button>
        )}
        {!canOpenItems && (
          <Button
            grow
            icon={Link}
            title="Open a link that you pick"
            pressed={aim === 'link'}
            disabled={!ready}
            onClick={() => bench.aimAt({ at: aim === 'link' ? 'column' : 'link' })}
          >
            Open a link
          </Button>
        )}
        <Button icon={Ellipsis} title="More ways" pressed={isOpen} disabled={!ready} onClick={() => setOpen(!isOpen)} />
      </div>
    </>
  );
}

import { Check, ChevronsRight, CornerDownRight, Link } from 'lucide-preact';
import { normalise } from '../../lib/address/normalise';
import { startingAt, withPage } from '../../lib/draft/changes';
import type { Workbench } from '../../lib/draft/workbench';
import { countAddresses } from '../../lib/recipe/ranges';
import { linksIn } from '../../lib/recipe/scopes';
import { Button } from '../shared/button';

/** The ways on from this page: to the next one, and through its links. */
export function MorePages({ bench }: { bench: Workbench }) {
  const { type, url } = bench.here.value;
  const { next, ...page } = bench.offered.value ?? bench.page.value;
  const { urls } = bench.draft.recipe.value.start;
  const { firstPage, button } = bench.found.value ?? {};
  const aim = bench.aim.value.at;
  const ready = bench.tab.value === 'linked' && !bench.isLost.value;
  const canOpenItems = !!page.lists?.length && !linksIn({ lists: page.lists }).length;
  const strayed =
    ready && bench.isStart.value && countAddresses(urls) === 1 && normalise(urls[0] ?? url) !== normalise(url);

  function toggleNext() {
    if (next) bench.change((recipe) => withPage(recipe, type, page), 'The run will not follow Next.');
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
      {ready && button && !next && (
        <p class="caution plan">The list goes on behind “{button}”, which a run cannot press.</p>
      )}
      <div class="row">
        <Button
          grow
          icon={next ? Check : ChevronsRight}
          pressed={!!next || aim === 'next'}
          disabled={!ready}
          title={next ? 'Stop following Next' : 'Get the rows of every page'}
          onClick={toggleNext}
        >
          {next ? 'Follows Next' : 'Point at Next'}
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
        <Button
          grow={!canOpenItems}
          icon={Link}
          title="Open a link that you pick"
          pressed={aim === 'link'}
          disabled={!ready}
          onClick={() => bench.aimAt({ at: aim === 'link' ? 'column' : 'link' })}
        >
          {canOpenItems ? undefined : 'Open a link'}
        </Button>
      </div>
    </>
  );
}

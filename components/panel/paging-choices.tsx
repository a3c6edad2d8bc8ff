import { ArrowDownToLine, Check, ChevronsRight } from 'lucide-preact';
import { browser } from 'wxt/browser';
import { parseStatedTotal } from '../../lib/core/clean/stated-total';
import { scrollsList } from '../../lib/core/recipe/live';
import { nextControlOf } from '../../lib/core/recipe/paging-ways';
import { hostPermissionsFor } from '../../lib/core/recipe/recipe-sites';
import { describePaging } from '../../lib/runtime/panel/describe-paging';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';
import { permissionDeniedError } from '../shared/run/run-commands';

/** The two ways to more rows, which can be on together. */
export function PagingChoices({ builder, ready }: { builder: PanelBuilder; ready: boolean }) {
  const page = builder.shownPage.value;
  const [next, scrolls] = [nextControlOf(page), scrollsList(page)];
  const isPointing = builder.mode.value.at === 'next';
  return (
    <>
      <Button
        grow
        icon={next ? Check : ChevronsRight}
        pressed={!!next || isPointing}
        disabled={!ready}
        title={next ? 'Do not follow Next' : 'Get the rows of every page'}
        onClick={() =>
          next ? builder.pagingTrial.switchNextOff() : builder.setMode({ at: isPointing ? 'column' : 'next' })
        }
      >
        {next ? (next.by === 'click' ? 'Clicks for more' : 'Follows Next') : 'Point at Next'}
      </Button>
      {!!page.lists?.length && (
        <Button
          grow
          icon={scrolls ? Check : ArrowDownToLine}
          pressed={scrolls}
          disabled={!ready}
          title={scrolls ? 'Do not scroll' : 'For a list that grows as you scroll'}
          onClick={() => builder.pagingTrial.switchScrolling(!scrolls)}
        >
          {scrolls ? 'Scrolls for more' : 'Scroll for more'}
        </Button>
      )}
    </>
  );
}

/** What the trial of the ways forward has found. The line keeps its place while it is empty, so no button moves. */
export function PagingStatus({ builder }: { builder: PanelBuilder }) {
  const { pagingTrial, tab, editor } = builder;
  const page = builder.shownPage.value;
  const values = editor.sampleAt(tab.url.value)?.values;
  const next = pagingTrial.nextFinding.value;
  const line =
    values?.lists[0] &&
    describePaging({
      page,
      next,
      rows: values.lists[0].length,
      total: parseStatedTotal(String(values.total ?? '')),
      isFirstPage: !tab.suggestions.value?.firstPage,
      scroll: tab.scrollFinding.value?.state,
      scrollingAddsRows: pagingTrial.scrollingAddsRows(page),
    });
  const canTryInTab = next?.state === 'needs-tab' || next?.state === 'same-rows';

  async function tryInTab() {
    const recipe = builder.shownRecipe.value;
    if (!(await browser.permissions.request({ origins: hostPermissionsFor(recipe) })))
      throw permissionDeniedError(recipe);
    await pagingTrial.tryAgain();
  }

  return (
    <p class={`paging-status ${line?.isWarning ? 'caution' : 'soft'}`} aria-live="polite">
      {line?.text}{' '}
      {canTryInTab && (
        <Button variant="link" onClick={tryInTab}>
          Try it
        </Button>
      )}
    </p>
  );
}

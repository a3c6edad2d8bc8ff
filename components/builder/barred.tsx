import { browser } from 'wxt/browser';
import { permissionFor, siteOf } from '../../lib/address/sites';
import type { Workbench } from '../../lib/draft/workbench';
import { Button } from '../shared/button';

/** The tab shows a page that Gleaner has no access to. */
export function Barred({ bench }: { bench: Workbench }) {
  const heading = bench.heading.value;
  const site = heading && siteOf(heading.url);
  return (
    <section class="guide caution stack" aria-label="Picker">
      <p>
        <b>Gleaner cannot see this page yet.</b> {site ? `Allow it on ${site}, or click` : 'Click'} its icon in the
        toolbar to go on.
      </p>
      <div class="row wrap">
        {site && (
          <Button look="primary" onClick={() => browser.permissions.request({ origins: [permissionFor(site)] })}>
            Allow {site}
          </Button>
        )}
        {bench.url.value && (
          <Button onClick={() => bench.walkTo(bench.draft.recipe.value.start.page)}>Back to the start page</Button>
        )}
      </div>
    </section>
  );
}

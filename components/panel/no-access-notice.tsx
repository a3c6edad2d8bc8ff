import { browser } from 'wxt/browser';
import { hostPermissionFor, siteOf } from '../../lib/core/url/sites';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';

/** Explains that Gleaner has no access to the tab's page or frame, and how to grant it. */
export function NoAccessNotice({ builder }: { builder: PanelBuilder }) {
  const address = builder.tab.picker.blockedFrameUrl ?? builder.tab.destination.value;
  const site = address && siteOf(address);
  return (
    <section class="guide caution stack" aria-label="Picker">
      <p>
        <b>Gleaner cannot see this {builder.tab.picker.blockedFrameUrl ? 'frame' : 'page'} yet.</b>{' '}
        {builder.tab.picker.blockedFrameUrl
          ? `It comes from ${site}.`
          : site
            ? `Allow it on ${site}, or click its icon in the toolbar to go on.`
            : 'On a website, click its icon in the toolbar to go on. Chrome keeps extensions out of its own pages and its store.'}
      </p>
      <div class="row wrap">
        {site && (
          <Button variant="primary" onClick={() => browser.permissions.request({ origins: [hostPermissionFor(site)] })}>
            Allow {site}
          </Button>
        )}
        {builder.tab.picker.blockedFrameUrl && <Button onClick={() => builder.undo()}>Leave the frame</Button>}
        {builder.tab.url.value && !builder.tab.picker.blockedFrameUrl && (
          <Button onClick={() => builder.goToExample(builder.editor.recipe.value.start.page)}>
            Back to the start page
          </Button>
        )}
      </div>
    </section>
  );
}

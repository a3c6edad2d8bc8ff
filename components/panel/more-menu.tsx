import {
  AppWindow,
  Braces,
  CalendarClock,
  CircleDot,
  Eye,
  Hash,
  Link,
  List,
  ListPlus,
  type LucideIcon,
  Network,
  PanelTop,
  Rss,
} from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { mayGoLive } from '../../lib/core/recipe/live';
import { withoutReveal } from '../../lib/core/recipe/panes';
import type { PageType } from '../../lib/core/recipe/schema';
import { withPage } from '../../lib/recipe-io/edit/changes';
import { createDataRecipe, openTreeView } from '../../lib/runtime/panel/open-tree-view';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';
import { chooseLive } from './read-method-choice';
import { addThisPage, runFromPanel } from './run-from-panel';
import './more-menu.css';

export type PanelDialog = 'start' | 'links' | 'schedule';

/** The menu of features that most pages do not need. */
export function MoreMenu({
  builder,
  ask,
  close,
}: {
  builder: PanelBuilder;
  ask(about: PanelDialog): void;
  close(): void;
}) {
  const page = builder.shownPage.value;
  const { total, ...untotalled } = page;
  const { hasData, hasRequests, feed } = builder.tab.suggestions.value ?? {};
  const hasList = !!page.lists?.length && !page.response;
  const reveals = page.lists?.some(({ reveal }) => reveal);
  const hasRows = !!(page.lists ?? page.fields);
  const change = (to: PageType, notice: string) =>
    builder.change((recipe) => withPage(recipe, builder.editor.type.value, to), notice);
  const item = (icon: LucideIcon, name: string, hint: string, onClick: () => unknown, keepsMenuOpen = false) => (
    <Button
      variant="quiet"
      icon={icon}
      onClick={() => {
        if (!keepsMenuOpen) close();
        return onClick();
      }}
    >
      <b>{name}</b> <span class="soft clip">{hint}</span>
    </Button>
  );
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      // Otherwise this Esc would also turn the picker off.
      event.stopPropagation();
      close();
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, []);
  return (
    <fieldset class="ways card" aria-label="More">
      {item(List, 'Start from a list', 'addresses, a file, a sitemap', () => ask('start'))}
      {builder.editor.isStartType.value && item(Network, 'Follow every link', 'the whole site', () => ask('links'))}
      {hasData &&
        item(Braces, 'Pick in the page’s data', 'JSON that it holds', () =>
          openTreeView(builder, builder.editor.type.value),
        )}
      {hasRequests &&
        (builder.isBlank.value || (hasList && !builder.pageData.recordOffer.value)) &&
        item(Braces, 'Look in the page’s data', 'what it receives', () => builder.pageData.lookOnRequest())}
      {feed && item(Rss, 'Read its feed', 'as a new recipe', () => createDataRecipe(feed))}
      {hasList && item(Link, 'Open a link', 'such as the seller’s', () => builder.setMode({ at: 'link' }))}
      {item(CircleDot, 'Record steps', 'search or choose first', () => builder.recording.start())}
      {hasList &&
        !reveals &&
        item(Eye, 'Click in each item', 'to show a value', () => builder.setMode({ at: 'reveal' }))}
      {reveals &&
        item(Eye, 'Stop clicking in each item', '', () =>
          change({ ...page, lists: page.lists?.map(withoutReveal) }, 'A run will not click in the items.'),
        )}
      {hasList && !total && item(Hash, 'Point at total', 'to check the count', () => builder.setMode({ at: 'total' }))}
      {total && item(Hash, 'Forget total', '', () => change(untotalled, 'The report will not compare with a total.'))}
      {builder.columns.value.length > 0 &&
        mayGoLive(page) &&
        item(PanelTop, 'Use a window', 'for every page like this', () => chooseLive(builder, true))}
      {builder.columns.value.length > 0 && item(CalendarClock, 'Schedule', 'see what changes', () => ask('schedule'))}
      {hasRows &&
        !page.response &&
        item(AppWindow, 'Run on this tab as it is now', '', () => runFromPanel(builder, { inTab: true }))}
      {hasRows &&
        builder.editor.isStartType.value &&
        item(ListPlus, 'Add this page’s rows', 'you turn the pages', () => addThisPage(builder), true)}
    </fieldset>
  );
}

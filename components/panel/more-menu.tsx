import {
  AppWindow,
  ArrowDownToLine,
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
  Rss,
} from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import type { PageType } from '../../lib/core/recipe/schema';
import { withPage } from '../../lib/recipe-io/edit/changes';
import { createDataRecipe, openTreeView } from '../../lib/runtime/panel/open-tree-view';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';
import { addThisPage, runFromPanel } from './run-from-panel';
import './more-menu.css';

export type PanelDialog = 'start' | 'links' | 'schedule';

/** The ways to rows that most pages do not need. */
export function MoreMenu({ bench, ask, close }: { bench: PanelBuilder; ask(about: PanelDialog): void; close(): void }) {
  const page = bench.shownPage.value;
  const { total, ...untotalled } = page;
  const { hasData, feed } = bench.found.value ?? {};
  const hasList = !!page.lists?.length;
  const reveals = page.lists?.some(({ reveal }) => reveal);
  const hasRows = bench.isStart.value && !!(page.lists ?? page.fields);
  const change = (to: PageType, says: string) => bench.change((recipe) => withPage(recipe, bench.type.value, to), says);
  const way = (icon: LucideIcon, name: string, hint: string, act: () => unknown, stays = false) => (
    <Button
      variant="quiet"
      icon={icon}
      onClick={() => {
        if (!stays) close();
        return act();
      }}
    >
      <b>{name}</b> <span class="soft clip">{hint}</span>
    </Button>
  );
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      // It would also turn the picker off.
      event.stopPropagation();
      close();
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, []);
  return (
    <fieldset class="ways card" aria-label="More">
      {way(List, 'Start from a list', 'addresses, a file, a sitemap', () => ask('start'))}
      {bench.isStart.value && way(Network, 'Follow every link', 'the whole site', () => ask('links'))}
      {hasData &&
        way(Braces, 'Pick in the page’s data', 'JSON that it holds', () => openTreeView(bench, bench.type.value))}
      {feed && way(Rss, 'Read its feed', 'as a new recipe', () => createDataRecipe(feed))}
      {hasList &&
        page.next?.by !== 'scroll' &&
        way(ArrowDownToLine, 'Scroll for more', 'the list grows as you go', () =>
          change(
            { ...page, next: { by: 'scroll' } },
            `A run will scroll to the end of the list${page.next ? ', and not follow Next' : ''}.`,
          ),
        )}
      {hasList && way(Link, 'Open a link', 'such as the seller’s', () => bench.aimAt({ at: 'link' }))}
      {way(CircleDot, 'Record steps', 'search or choose first', () => bench.recording.start())}
      {hasList && !reveals && way(Eye, 'Click in each item', 'to show a value', () => bench.aimAt({ at: 'reveal' }))}
      {reveals &&
        way(Eye, 'Stop clicking in each item', '', () =>
          change(
            { ...page, lists: page.lists?.map(({ reveal, ...list }) => list) },
            'A run will not click in the items.',
          ),
        )}
      {hasList && !total && way(Hash, 'Point at total', 'to check the count', () => bench.aimAt({ at: 'total' }))}
      {total && way(Hash, 'Forget total', '', () => change(untotalled, 'The report will not compare with a total.'))}
      {bench.columns.value.length > 0 && way(CalendarClock, 'Schedule', 'see what changes', () => ask('schedule'))}
      {hasRows && way(AppWindow, 'Run on this tab as it is now', '', () => runFromPanel(bench, { inTab: true }))}
      {hasRows && way(ListPlus, 'Add this page’s rows', 'you turn the pages', () => addThisPage(bench), true)}
    </fieldset>
  );
}

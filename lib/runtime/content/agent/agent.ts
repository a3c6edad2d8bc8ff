import { actionRefused } from '../../../core/model/reader';
import type { PageValues, ScopeValues } from '../../../core/model/values';
import type { PageType, Scope, Step } from '../../../core/recipe/schema';
import { withDomCache } from '../../../page/dom/dom-cache';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { baseUrlOf, linkUrlOf } from '../../../page/dom/link';
import { extract, extractContent } from '../../../page/extract/extract';
import { detectBlocker, LOGIN_BLOCKER } from '../../../page/parse/blockers';
import { filledColumns } from '../../../page/parse/compare-readings';
import { liveNodeOf } from '../../../page/select/flat-view';
import { observeFlatView } from '../../../page/select/observe-flat-view';
import { selectElements } from '../../../page/select/select';
import { accountActionOfClick } from '../../../page/values/account-action';
import { nextControls } from '../../../page/values/next-links';
import type { AgentApi, ButtonQuery, PageSnapshot } from '../../rpc/agent-protocol';
import { callMainWorld, OWN_TAB_MARKER } from '../../rpc/main-world-bridge';
import { VisitError } from '../../rpc/visit-error';
import { buttonKey, dispatchClick, isDisabled, isVisible, performStep, pressKey, stepChoices } from './controls';
import { hashIgnoringClocks, ItemTracker } from './item-tracker';
import { locateFrame } from './locate-frame';
import { scrollContainer, scrollContainerOf } from './scrolling';

/** A navigation that turns out to be a download, or has no content, never replaces the page. */
const LONGEST_LEAVING_MS = 30_000;

/** The live reader's hands and eyes in one document. */
export function startAgent(signal: AbortSignal): AgentApi {
  let page: PageType = {};
  let allowedActions: string[] = [];
  let items: ItemTracker | undefined;
  let state: Pick<PageSnapshot, 'print' | 'filled'> | undefined;
  let leavingAt = -Infinity;
  let typedIn: Element | undefined;
  let hadPassword: boolean | undefined;
  const view = observeFlatView((targets) => {
    state = undefined;
    items?.touch(targets);
  }, signal);
  addEventListener(
    'beforeunload',
    () => {
      leavingAt = performance.now();
    },
    { signal },
  );
  signal.addEventListener('abort', () => callMainWorld('divert', false));

  const find = (selector?: string) => matchesOf(selector).filter(isVisible);
  const readAll = (type = page) => extract(view().document, type, location.href);
  const ownValues = () => readAll({ ...page, lists: [] });
  const showsPassword = () => find('input[type=password]').some((field) => field.checkVisibility());
  const matchesOf = (selector = ':scope') => selectElements(view().document, selector).map(liveNodeOf);

  function nextControl({ step, retired }: ButtonQuery): { control: Element; key: number } | undefined {
    const { all, once, sameBy } = step ?? page.next ?? {};
    const shown = view().document;
    const controls = step ? selectElements(shown, step.selector ?? ':scope') : nextControls(shown, page, location.href);
    const isLinked = !step && page.next?.by !== 'click';
    const gone = new Set(retired);
    return (
      controls
        .values()
        // The choices of a closed menu are hidden.
        .filter(
          (each) => (isVisible(liveNodeOf(each)) || once || each.localName === 'link') && !isDisabled(liveNodeOf(each)),
        )
        .map((control) => ({
          control,
          key: !all ? 0 : isLinked ? hashIgnoringClocks(linkUrlOf(control, location.href)) : buttonKey(control, sameBy),
        }))
        .find(({ key }) => !gone.has(key))
    );
  }

  function survey(): Pick<PageSnapshot, 'print' | 'filled' | 'placeholders' | 'sightings'> {
    // A script may have emptied the document, to write it anew.
    if (!document.documentElement) return { print: 0, filled: 'none', sightings: items && [] };
    if (!items || !page.lists?.length) {
      const values = readAll();
      const print = hashIgnoringClocks([values.fields, values.lists, values.links, values.next]);
      const filled = filledIn(page, [values]);
      const whole = { id: 0, list: 0, mark: print, whole: print, first: print, y: 0 };
      return { print, filled, sightings: items && (filled === 'none' ? [] : [whole]) };
    }
    const sightings = items.look(view());
    hadPassword ??= sightings.length ? showsPassword() : undefined;
    return {
      print: hashIgnoringClocks(sightings.map(({ mark }) => mark)),
      filled: sightings.length ? 'all' : 'none',
      placeholders: items.placeholders,
      sightings,
    };
  }

  function acting<T>(action: () => T): T {
    callMainWorld('mark');
    state = undefined;
    return action();
  }

  /** Ends the visit in place of a click that looks like an action to which the person has not said yes. */
  function click(control: Element): void {
    const shown = view().toViewNode(control);
    const action = shown && withDomCache(() => accountActionOfClick(shown, baseUrlOf(view().document, location.href)));
    if (action && !allowedActions.includes(action)) throw new VisitError({ problem: actionRefused(action) });
    if (control instanceof HTMLLinkElement) location.assign(control.href);
    else dispatchClick(control);
  }

  function perform(step: Step) {
    const matches = find(step.selector);
    const [first] = matches;
    if (step.do === 'wait' || !first) return first ? undefined : 'missing';
    return acting(() => {
      if (step.do === 'scroll') return void scrollToEnd(step.selector ? first : scrollContainerOf(undefined));
      typedIn = first;
      return performStep(matches, step, click);
    });
  }

  return {
    begin(job) {
      page = job.page;
      allowedActions = job.allowedActions ?? [];
      items = job.follows ? new ItemTracker(page) : undefined;
      state = undefined;
      return { url: location.href, supplies: !!callMainWorld('tick')?.supplies };
    },
    pulse() {
      const activity = callMainWorld('tick');
      view();
      const { sightings, ...current } = (state ?? withDomCache(survey)) as ReturnType<typeof survey>;
      state = current;
      const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      const parsed = document.readyState === 'complete' || !!timing?.domContentLoadedEventEnd;
      const loading = !parsed || performance.now() - leavingAt < LONGEST_LEAVING_MS;
      return {
        ...activity,
        ...current,
        sightings,
        url: location.href,
        loading,
        complete: document.readyState === 'complete',
        hidden: document.hidden,
      };
    },
    read: () => extractContent(view().document, page, location.href),
    markup: () => `<!doctype html>${view().document.documentElement.outerHTML}`,
    take({ ids, passed = [] }): PageValues {
      if (!page.lists?.length) return readAll();
      return { ...ownValues(), ...withDomCache(() => items?.take(ids, passed)) };
    },
    wall(asked) {
      if (hadPassword === false && showsPassword()) return LOGIN_BLOCKER;
      return detectBlocker(view().document, readAll(), asked, location.href);
    },
    perform,
    pressKey: (key) => acting(() => typedIn && pressKey(typedIn, key)),
    choices: (step) => stepChoices(step, find(step.selector)),
    next(among) {
      const { control, key = 0 } = nextControl(among) ?? {};
      const isLink = control && !among.step && page.next?.by !== 'click';
      return control && { key, url: (isLink && linkUrlOf(control, baseUrlOf(document, location.href))) || undefined };
    },
    pressNext(among) {
      const { control } = nextControl(among) ?? {};
      if (control) acting(() => click(liveNodeOf(control)));
    },
    marks: (selector) => matchesOf(selector).map((each, i) => hashIgnoringClocks([i, unclobbered(each).textContent])),
    scrollBeside: (selector) => acting(() => scrollContainer(scrollContainerOf(matchesOf(selector).at(-1)), 'on')),
    scroll(to) {
      const { taken, any } = items?.ends ?? {};
      return acting(() =>
        scrollContainer(scrollContainerOf(any && unclobbered(any).isConnected ? any : undefined), to, taken),
      );
    },
    pressIn({ id, link }) {
      const control = items?.controlIn(id, link);
      if (control && link !== undefined) callMainWorld('divert', true);
      if (control) acting(() => click(control));
      return !!control;
    },
    release: () => callMainWorld('divert', false),
    frame: (selector) => locateFrame(view().document, selector),
    adopt() {
      try {
        sessionStorage.setItem(OWN_TAB_MARKER, '1');
      } catch {
        return false;
      }
      location.reload();
      return true;
    },
  };
}

function scrollToEnd(pane: Element): void {
  scrollContainer(pane, { y: unclobbered(pane).scrollHeight });
}

/** Whether each column has a value in some item. */
function filledIn(scope: Scope, items: ScopeValues[]): PageSnapshot['filled'] {
  const filled = filledColumns(scope, items);
  // A heading is there long before its list.
  const awaitsList = !!scope.lists?.length && !items.some(({ lists }) => lists.some((list) => list.length));
  return filled.every(Boolean) ? 'all' : filled.some(Boolean) && !awaitsList ? 'some' : 'none';
}

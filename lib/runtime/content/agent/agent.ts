import { actionRefused } from '../../../core/model/reader';
import type { PageValues, ScopeValues } from '../../../core/model/values';
import type { PageType, Scope, Step } from '../../../core/recipe/schema';
import { baseOf, linkOf } from '../../../page/dom/link';
import { whileUnchanged } from '../../../page/dom/memory';
import { builtIn } from '../../../page/dom/named-elements';
import { extract, extractContent } from '../../../page/extract/extract';
import { filledParts } from '../../../page/parse/compare';
import { LOGIN, wallOf } from '../../../page/parse/walls';
import { realOf } from '../../../page/select/flat-view';
import { selectElements } from '../../../page/select/select';
import { watchView } from '../../../page/select/watched-view';
import { actionOfClick } from '../../../page/values/action';
import { nextControls } from '../../../page/values/next';
import type { AgentCalls, Buttons, Pulse } from '../../rpc/agent-protocol';
import { askWorld, OWN_TAB } from '../../rpc/main-world-bridge';
import { PageFault } from '../../rpc/page-fault';
import { choicesOf, isDisabled, isShown, performOn, press, pressKey } from './act';
import { keyOf } from './buttons';
import { frameIn } from './frames';
import { blurredHash, Items } from './items';
import { paneOf, scrollPane } from './pane';

/** A navigation that turns out to be a download, or has no content, never replaces the page. */
const LONGEST_LEAVING_MS = 30_000;

/** The live reader's hands and eyes in one document. */
export function startAgent(signal: AbortSignal): AgentCalls {
  let page: PageType = {};
  let allowedActions: string[] = [];
  let items: Items | undefined;
  let state: Pick<Pulse, 'print' | 'filled'> | undefined;
  let leavingAt = -Infinity;
  let typedIn: Element | undefined;
  let hadPassword: boolean | undefined;
  const view = watchView((targets) => {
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
  signal.addEventListener('abort', () => askWorld('divert', false));

  const find = (selector?: string) => matchesOf(selector).filter(isShown);
  const readAll = (type = page) => extract(view().document, type, location.href);
  const ownValues = () => readAll({ ...page, lists: [] });
  const showsPassword = () => find('input[type=password]').some((field) => field.checkVisibility());
  const matchesOf = (selector = ':scope') => selectElements(view().document, selector).map(realOf);

  function nextControl({ step, retired }: Buttons): { control: Element; key: number } | undefined {
    const { all, once, sameBy } = step ?? page.next ?? {};
    const shown = view().document;
    const controls = step ? selectElements(shown, step.selector ?? ':scope') : nextControls(shown, page, location.href);
    const isLinked = !step && page.next?.by !== 'click';
    const gone = new Set(retired);
    return (
      controls
        .values()
        // The choices of a closed menu are hidden.
        .filter((each) => (isShown(realOf(each)) || once || each.localName === 'link') && !isDisabled(realOf(each)))
        .map((control) => ({
          control,
          key: !all ? 0 : isLinked ? blurredHash(linkOf(control, location.href)) : keyOf(control, sameBy),
        }))
        .find(({ key }) => !gone.has(key))
    );
  }

  function survey(): Pick<Pulse, 'print' | 'filled' | 'placeholders' | 'sightings'> {
    // A script may have emptied the document, to write it anew.
    if (!document.documentElement) return { print: 0, filled: 'none', sightings: items && [] };
    if (!items || !page.lists?.length) {
      const values = readAll();
      const print = blurredHash([values.fields, values.lists, values.links, values.next]);
      const filled = filledIn(page, [values]);
      const whole = { id: 0, list: 0, mark: print, whole: print, first: print, y: 0 };
      return { print, filled, sightings: items && (filled === 'none' ? [] : [whole]) };
    }
    const sightings = items.look(view());
    hadPassword ??= sightings.length ? showsPassword() : undefined;
    return {
      print: blurredHash(sightings.map(({ mark }) => mark)),
      filled: sightings.length ? 'all' : 'none',
      placeholders: items.placeholders,
      sightings,
    };
  }

  function acting<T>(action: () => T): T {
    askWorld('mark');
    state = undefined;
    return action();
  }

  /** Ends the visit in place of a click that looks like an action to which the person has not said yes. */
  function click(control: Element): void {
    const shown = view().shown(control);
    const action = shown && whileUnchanged(() => actionOfClick(shown, baseOf(view().document, location.href)));
    if (action && !allowedActions.includes(action)) throw new PageFault({ problem: actionRefused(action) });
    if (control instanceof HTMLLinkElement) location.assign(control.href);
    else press(control);
  }

  function perform(step: Step) {
    const matches = find(step.selector);
    const [first] = matches;
    if (step.do === 'wait' || !first) return first ? undefined : 'missing';
    return acting(() => {
      if (step.do === 'scroll') return void scrollToEnd(step.selector ? first : paneOf(undefined));
      typedIn = first;
      return performOn(matches, step, click);
    });
  }

  return {
    begin(job) {
      page = job.page;
      allowedActions = job.allowedActions ?? [];
      items = job.follows ? new Items(page) : undefined;
      state = undefined;
      return { url: location.href, supplies: !!askWorld('tick')?.supplies };
    },
    pulse() {
      const activity = askWorld('tick');
      view();
      const { sightings, ...current } = (state ?? whileUnchanged(survey)) as ReturnType<typeof survey>;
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
      return { ...ownValues(), ...whileUnchanged(() => items?.take(ids, passed)) };
    },
    wall(asked) {
      if (hadPassword === false && showsPassword()) return LOGIN;
      return wallOf(view().document, readAll(), asked, location.href);
    },
    perform,
    pressKey: (key) => acting(() => typedIn && pressKey(typedIn, key)),
    choices: (step) => choicesOf(step, find(step.selector)),
    next(among) {
      const { control, key = 0 } = nextControl(among) ?? {};
      const isLink = control && !among.step && page.next?.by !== 'click';
      return control && { key, url: (isLink && linkOf(control, baseOf(document, location.href))) || undefined };
    },
    pressNext(among) {
      const { control } = nextControl(among) ?? {};
      if (control) acting(() => click(realOf(control)));
    },
    marks: (selector) => matchesOf(selector).map((each, i) => blurredHash([i, builtIn(each).textContent])),
    scrollBeside: (selector) => acting(() => scrollPane(paneOf(matchesOf(selector).at(-1)), 'on')),
    scroll(to) {
      const { taken, any } = items?.ends ?? {};
      return acting(() => scrollPane(paneOf(any && builtIn(any).isConnected ? any : undefined), to, taken));
    },
    pressIn({ id, link }) {
      const control = items?.controlIn(id, link);
      if (control && link !== undefined) askWorld('divert', true);
      if (control) acting(() => click(control));
      return !!control;
    },
    release: () => askWorld('divert', false),
    frame: (selector) => frameIn(view().document, selector),
    adopt() {
      try {
        sessionStorage.setItem(OWN_TAB, '1');
      } catch {
        return false;
      }
      location.reload();
      return true;
    },
  };
}

function scrollToEnd(pane: Element): void {
  scrollPane(pane, { y: builtIn(pane).scrollHeight });
}

/** Whether each column has a value in some item. */
function filledIn(scope: Scope, items: ScopeValues[]): Pulse['filled'] {
  const filled = filledParts(scope, items);
  // A heading is there long before its list.
  const awaitsList = !!scope.lists?.length && !items.some(({ lists }) => lists.some((list) => list.length));
  return filled.every(Boolean) ? 'all' : filled.some(Boolean) && !awaitsList ? 'some' : 'none';
}

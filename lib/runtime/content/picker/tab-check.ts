import type { Step } from '../../../core/recipe/schema';
import { withDomCache } from '../../../page/dom/dom-cache';
import { textOf } from '../../../page/dom/text';
import { liveNodeOf } from '../../../page/select/flat-view';
import type { TabsOffer } from '../../rpc/picker-protocol';
import { controlLabel, dispatchClick, isVisible } from '../agent/controls';
import { hashItemText } from '../agent/item-tracker';
import { isSafeToClick, type ListTabs, TAB_PANEL } from '../agent/tab-list';

const POLL_MS = 50;
/** A tab is given this long to show items, and other content must stay the same for the shorter time. */
const [MAX_TAB_MS, STEADY_MS] = [2000, 300];
/** Further tabs are taken to be like the first ones. */
const MAX_TRIED_TABS = 8;
/** A panel with less text than this only says that it is loading, or that it has no items. */
const MIN_CONTENT_LENGTH = 80;
const ALL =
  /^(show |view |see )?(all|every(thing|one)|any|alle[ns]?|tou(s|t|tes)|tod[oa]s?|tutt[ieo]|wszystkie|все|全部|すべて|전체)(?![\p{L}-])/iu;
/** Such tabs show the same items in another order or form. */
const VIEWS =
  /^((most|top|best) .+|newest|latest|oldest|recent|popular|top|hot|trending|relevance|a.z|list|grid|table)$/i;

/** The hashes of a tab's items, or else what it shows in their place. */
type TabContent = number[] | 'empty' | 'other';

/**
 * Opens each tab above a list, and then the first again. Returns the step that reads them all, if they divide one
 * list between them.
 */
export async function checkTabs(
  tabs: ListTabs,

  root: () => Document,
  signal: AbortSignal,
): Promise<TabsOffer | undefined> {
  const { all, selectedIndex } = tabs;
  const labels = all.map(controlLabel);
  const whole = indexOfWholeList(labels);
  if (whole === selectedIndex || labels.filter((label) => VIEWS.test(label)).length > 1) return;
  const usable = [...all.keys()].filter((i) => i !== selectedIndex && isSafeToClick(all[i] as Element));
  const tried = whole < 0 ? usable.slice(0, MAX_TRIED_TABS) : usable.filter((i) => i === whole);
  if (!tried.length) return;

  const address = location.href;
  const contents = new Map<number, TabContent>([[selectedIndex, hashesOf(tabs)]]);
  let selectors = withDomCache(() => tabs.fittingSelectors());
  for (const i of tried) {
    if (signal.aborted) break;
    contents.set(i, await openTab(tabs, i, root));
    // Tabs that leave the list as it is are for something else.
    if (Array.isArray(contents.get(i)) && String(contents.get(i)) === String(contents.get(selectedIndex))) break;
    const fitting = withDomCache(() => tabs.fittingSelectors());
    if (Array.isArray(contents.get(i))) selectors = selectors.filter((each) => fitting.includes(each));
  }
  await openTab(tabs, selectedIndex, root);
  if (location.href !== address) history.replaceState(history.state, '', address);

  const lists = [...contents.values()].filter((content) => Array.isArray(content)).map((hashes) => new Set(hashes));
  const [listSelector] = selectors;
  if (lists.length < 2 || !listSelector) return;
  const offer = (step: Step) => ({ step, listSelector });
  if (whole >= 0) return offer({ do: 'click', selector: `${tabs.selector}:eq(${whole})`, label: labels[whole] });
  if (lists.some((one, i) => lists.slice(0, i).some((other) => !one.isDisjointFrom(other)))) return;
  const isLeftOut = (i: number) => contents.get(i) === 'other' || (i !== selectedIndex && !usable.includes(i));
  const leftOut = [...all.keys()].filter(isLeftOut).map((i) => `:eq(${i})`);
  const selector = leftOut.length ? `${tabs.selector}:not(${leftOut.join(', ')})` : tabs.selector;
  return offer({ do: 'click', selector, each: 'tab', value: labels[selectedIndex] });
}

/** Finds the tab that has the items of all the others, by its name or by its count. */
function indexOfWholeList(labels: string[]): number {
  const counts = labels.map((label) => Number(/\D(\d+)\)?$/.exec(label.replace(/[,.]/g, ''))?.[1]));
  const sum = counts.reduce((a, b) => a + b, 0);
  const named = labels.findIndex((label) => ALL.test(label));
  return named < 0 && counts.filter(Boolean).length > 2 ? counts.indexOf(sum / 2) : named;
}

const hashesOf = (tabs: ListTabs) =>
  withDomCache(() =>
    tabs
      .shownItems()
      .filter((item) => textOf(item) && !item.matches('tr:has(> :only-child)'))
      .map(hashItemText),
  );

async function openTab(tabs: ListTabs, index: number, root: () => Document): Promise<TabContent> {
  const before = String(hashesOf(tabs));
  const tab = tabs.all[index];
  if (!tab) return 'other';
  dispatchClick(liveNodeOf(tab));
  const began = performance.now();
  let last = { state: '', at: began };
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const hashes = hashesOf(tabs);
    const panel = [...root().querySelectorAll(TAB_PANEL)].find((each) => isVisible(liveNodeOf(each)));
    const text = panel ? textOf(panel) : '';
    const [state, now] = [`${hashes} ${text}`, performance.now()];
    const isSteady = state === last.state;
    if (!isSteady) last = { state, at: now };
    const isLate = now - began > MAX_TAB_MS;
    if (hashes.length && (isLate || (isSteady && String(hashes) !== before))) return hashes;
    const hasOther = tabs.hidesList || text.length >= MIN_CONTENT_LENGTH || !!panel?.querySelector('td + td, li + li');
    if (!hashes.length && hasOther && now - last.at > STEADY_MS) return 'other';
    if (isLate) return 'empty';
  }
}

import { shorten } from '../../../core/base/text';
import { readsWholeScope } from '../../../core/recipe/read';
import { fieldsIn } from '../../../core/recipe/scopes';
import { actionOfAddress } from '../../../core/url/actions';
import { withDomCache } from '../../../page/dom/dom-cache';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { elementOf } from '../../../page/dom/traversal';
import { prepareClickToOpen, proposeOpenEachItem } from '../../../page/propose/links';
import type { PickContext, PickMode, PickProposal } from '../../../page/propose/proposal';
import { proposePick } from '../../../page/propose/propose-pick';
import { liveNodeOf } from '../../../page/select/flat-view';
import { labelOfControl } from '../../../page/values/account-action';
import { servePort } from '../../rpc/extension-port';
import type { FromPicker, PickerKey, PickerState, ToPicker } from '../../rpc/picker-protocol';
import { PICKER_PORT } from '../../rpc/picker-protocol';
import { dispatchClick as click } from '../agent/controls';
import { locateFrame } from '../agent/locate-frame';
import { findPlacedColumn, highlightsOf, itemsWithoutValue } from './highlights';
import { Hover } from './hover';
import type { Highlight } from './outlines';
import { Overlay } from './overlay';
import type { PickTarget } from './pick-target';
import { PickedNodes } from './picked-nodes';
import { PickerReporter } from './picker-reporter';
import { readOptionsOf } from './read-options';
import { recordSteps } from './recorder';
import { captureScriptedLink } from './scripted-link';
import { TableOffer } from './table-offer';
import { currentAddress, watchPage } from './watch-page';

/** The picker in a page. The panel owns the recipe; this reports what the page holds and what clicks mean. */
export function startPicker(tell: (message: FromPicker) => void, signal: AbortSignal): (message: ToPicker) => void {
  let setting: PickerState | undefined;
  let marks: Highlight[] = [];
  let gap: Highlight | undefined;
  let using = false;
  let over = false;
  let byKeys = false;
  let recording: AbortController | undefined;
  /** What is to be clicked to learn where it leads, once the panel has made that safe. */
  let scripted: Element | undefined;
  /** Makes the pick that the person is being asked about. */
  let held: (() => void) | undefined;

  const view = watchPage(signal, look, suggest);
  const teller = new PickerReporter(tell, view);
  const picks = new PickedNodes(view);
  const overlay: Overlay = new Overlay(
    {
      isClickThrough: () => using,
      setClickThrough: use,
      move(point) {
        over = true;
        hover.moveTo(point);
        tellPointer();
      },
      leave() {
        over = false;
        hover.leave();
      },
      click(point) {
        byKeys = false;
        hover.moveTo(point);
        press('pick');
      },
      key(key) {
        byKeys ||= key === 'next' || key === 'previous';
        press(key);
      },
      undo: (redo) => tell({ kind: 'undo', redo }),
    },
    signal,
  );
  const offer = new TableOffer(view);
  const meaningOf = (target: PickTarget) =>
    setting?.offered && setting.aim.at === 'column'
      ? offer.propose(target, context(), setting.offered)
      : proposePick(target, context());
  const hover = new Hover(overlay, view, meaningOf, paint);
  const shownColumn = (name?: string) =>
    setting && findPlacedColumn(view().document, setting.offered ?? setting.page, name);

  function context(aim?: PickMode): PickContext {
    const current = setting as PickerState;
    return {
      ...current,
      aim: aim ?? current.aim,
      document: view().document,
      url: currentAddress(),
      anchor: picks.anchor,
    };
  }

  function tellPointer() {
    teller.sendIfChanged({ kind: 'pointer', over, aimed: !!hover.target, byKeys });
  }

  function paint() {
    overlay.show([...marks, ...(gap ? [gap] : []), ...hover.highlights]);
    tellPointer();
  }

  function use(on: boolean) {
    using = on;
    overlay.setClickThrough(on);
  }

  /** The frame that the page type is read in, if it lies in this document. */
  function frameAhead() {
    const selector = setting?.page.frame?.[setting.depth];
    return selector ? locateFrame(view().document, selector) : undefined;
  }

  function look() {
    teller.reportArrival();
    if (!setting || setting.resting) return overlay.setVisible(false);
    const { activeColumn: active, offered, aim } = setting;
    const frame = frameAhead();
    const picking = setting.picking && !frame && aim.at !== 'record';
    if (frame) teller.sendIfChanged({ kind: 'frame', ...frame });
    else {
      withDomCache(() => {
        const column = shownColumn(active);
        const example = column && picks.exampleOf(column);
        const page = offered ?? context().page;
        teller.reportSample(page, example ? readOptionsOf(example, column.field.read) : []);
        teller.reportMemory(page);
        // An offered list has too many values to outline them all.
        marks = [
          ...highlightsOf(view().document, page, active, !offered?.lists),
          ...(offered?.lists ? offer.highlights : []),
        ];
      });
    }
    overlay.setVisible(picking);
    if (picking) hover.refresh();
    else hover.clear();
    paint();
  }

  /** Once the person has a list of their own, a page that keeps changing is not worked through again. */
  function suggest() {
    if (!setting || setting.resting || (teller.lastSent.has('found') && setting.page.lists) || frameAhead()) return;
    offer.detect(setting.isDetailPage);
    tellOffer();
  }

  function tellOffer() {
    const own = new Set(fieldsIn(setting?.page ?? {}).map(({ name }) => name));
    teller.sendIfChanged({
      kind: 'found',
      found: offer.describe(setting?.columnNames.filter((name) => !own.has(name)) ?? []),
    });
  }

  function choose(list?: number) {
    offer.choose(list);
    tellOffer();
  }

  function commit(proposal: PickProposal, target?: PickTarget, origin = target) {
    const { edit, alternatives: others, label, effect, list, clickAfterEdit: presses } = proposal;
    if (list !== undefined) return choose(list);
    const { action, matches } = proposal;
    if (action && !setting?.allowedActions.includes(action)) {
      held = () => commit({ ...proposal, action: undefined }, target, origin);
      return tell({
        kind: 'asks',
        action,
        label: shorten(labelOfControl(elementOf(matches[0] as Node)), 30),
        times: matches.length,
        url: edit?.opens?.url,
      });
    }
    scripted = proposal.clickToResolve;
    if (scripted) return tell({ kind: 'scripted' });
    if (!edit) return tell({ kind: 'refused', why: label });
    if (target && origin && edit.column && effect === 'take') picks.keep(edit.column, target, origin);
    if (target && !setting?.page.lists && edit.page.lists) picks.anchor = target;
    teller.reportEdit(edit, others);
    if (presses) click(liveNodeOf(presses));
  }

  async function followScripted(element: Element) {
    // The click may change the page, so what is written of the element is worked out first.
    const write = prepareClickToOpen(element, context());
    const address = await captureScriptedLink(liveNodeOf(element));
    const edit = address && write(address);
    const action = address && actionOfAddress(address);
    if (edit && action) return commit({ effect: 'take', label: '', matches: [element], edit, action });
    if (edit) teller.reportEdit(edit, undefined, view().toViewNode(liveNodeOf(element)));
    else if (setting?.aim.at === 'link')
      tell({ kind: 'refused', why: 'A click on that opens no page with an address' });
    else tell({ kind: 'noItemLink' });
  }

  function press(key: PickerKey) {
    if (key === 'escape') tell({ kind: 'escape' });
    else if (key === 'pick') {
      const spent = hover.consume();
      if (spent) commit(spent.proposal, spent.target);
    } else if (key === 'next' || key === 'previous') {
      over = true;
      hover.step(key, marks.find(({ look }) => look === 'item')?.nodes[0]);
    } else if (hover.target) hover.resize(key);
    else resizeColumn(key);
  }

  /** With nothing aimed at, Wider and Narrower change the column that was just picked. */
  function resizeColumn(way: 'wider' | 'narrower') {
    const column = shownColumn(setting?.activeColumn);
    if (!column || readsWholeScope(column.field.read)) return;
    const { name } = column.field;
    const resized = picks.resized(column, way);
    if (!resized) return tell({ kind: 'refused', why: `“${name}” cannot be made any ${way}` });
    const repick = { ...context({ at: 'repick', name }), page: setting?.offered ?? context().page };
    commit(proposePick(resized.target, repick), resized.target, resized.origin);
  }

  function showGap(name: string) {
    const column = shownColumn(name);
    const gaps = column ? itemsWithoutValue(column).map(liveNodeOf) : [];
    const i = (gaps.indexOf(gap?.nodes[0] as Element) + 1) % gaps.length;
    const item = gaps[i];
    if (!item) return;
    unclobbered(item).scrollIntoView({ block: 'center', behavior: 'instant' });
    gap = { look: 'gap', nodes: [item], tag: `No ${name} here (${i + 1} of ${gaps.length})` };
    hover.clear();
  }

  function set(to: PickerState) {
    const first = !teller.lastSent.has('found') || to.isDetailPage !== setting?.isDetailPage;
    if ((to.aim.at === 'record') !== !!recording) {
      recording?.abort();
      recording = to.aim.at === 'record' ? new AbortController() : undefined;
      if (recording) recordSteps(view, tell, AbortSignal.any([signal, recording.signal]));
    }
    setting = to;
    gap = undefined;
    teller.lastSent.delete('sample');
    look();
    if (first) suggest();
  }

  signal.addEventListener('abort', () => hover.clear());
  look();

  return (message) => {
    if (message.kind === 'set') set(message.setting);
    else if (message.kind === 'key') press(message.key);
    else if (message.kind === 'use') use(message.on);
    else if (message.kind === 'choose') choose(message.list);
    else if (message.kind === 'showGap') showGap(message.column);
    else if (message.kind === 'goAhead') held?.();
    else if (message.kind === 'followScripted') void (scripted && followScripted(scripted));
    else {
      const proposal = withDomCache(() => proposeOpenEachItem(context()));
      if (proposal) commit(proposal);
      else tell({ kind: 'noItemLink' });
    }
  };
}

export const servePicker = () =>
  servePort(PICKER_PORT, (port, signal) =>
    port.onMessage.addListener(startPicker((message) => signal.aborted || port.postMessage(message), signal)),
  );

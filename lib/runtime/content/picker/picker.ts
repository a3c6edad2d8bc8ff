import { shorten } from '../../../core/base/words';
import { readsWholeScope } from '../../../core/recipe/field';
import { fieldsIn } from '../../../core/recipe/scopes';
import { actionAt } from '../../../core/url/actions';
import { whileUnchanged } from '../../../page/dom/memory';
import { builtIn } from '../../../page/dom/named-elements';
import { elementOf } from '../../../page/dom/tree';
import { openByScript, openEachItem } from '../../../page/propose/links';
import type { Aim, PickContext, Proposal } from '../../../page/propose/proposal';
import { propose } from '../../../page/propose/propose';
import { realOf } from '../../../page/select/flat-view';
import { labelOn } from '../../../page/values/action';
import type { FromPicker, PickerKey, Setting, ToPicker } from '../../rpc/picker-protocol';
import { press as click } from '../agent/act';
import { frameIn } from '../agent/frames';
import { here } from './here';
import { Hover } from './hover';
import type { Target } from './locate';
import { columnNamed, gapsOf, marksOf } from './marks';
import { Offer } from './offer';
import type { Mark } from './outlines';
import { Overlay } from './overlay';
import { Picks } from './picks';
import { readingsOf } from './readings';
import { record } from './recorder';
import { addressBehind } from './scripted-link';
import { Teller } from './teller';
import { watchPage } from './watch-page';

/** The picker in a page. The panel owns the recipe; this reports what the page holds and what clicks mean. */
export function startPicker(tell: (message: FromPicker) => void, signal: AbortSignal): (message: ToPicker) => void {
  let setting: Setting | undefined;
  let marks: Mark[] = [];
  let gap: Mark | undefined;
  let using = false;
  let over = false;
  let byKeys = false;
  let recording: AbortController | undefined;
  /** What is to be clicked to learn where it leads, once the panel has made that safe. */
  let scripted: Element | undefined;
  /** Makes the pick that the person is being asked about. */
  let held: (() => void) | undefined;

  const view = watchPage(signal, look, suggest);
  const teller = new Teller(tell, view);
  const picks = new Picks(view);
  const overlay: Overlay = new Overlay(
    {
      using: () => using,
      use,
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
  const offer = new Offer(view);
  const meaningOf = (target: Target) =>
    setting?.offered && setting.aim.at === 'column'
      ? offer.propose(target, context(), setting.offered)
      : propose(target, context());
  const hover = new Hover(overlay, view, meaningOf, paint);
  const shownColumn = (name?: string) => setting && columnNamed(view().document, setting.offered ?? setting.page, name);

  function context(aim?: Aim): PickContext {
    const current = setting as Setting;
    return { ...current, aim: aim ?? current.aim, document: view().document, url: here(), anchor: picks.anchor };
  }

  function tellPointer() {
    teller.ifNew({ kind: 'pointer', over, aimed: !!hover.target, byKeys });
  }

  function paint() {
    overlay.show([...marks, ...(gap ? [gap] : []), ...hover.marks]);
    tellPointer();
  }

  function use(on: boolean) {
    using = on;
    overlay.letThrough(on);
  }

  /** The frame that the page type is read in, if it lies in this document. */
  function frameAhead() {
    const selector = setting?.page.frame?.[setting.depth];
    return selector ? frameIn(view().document, selector) : undefined;
  }

  function look() {
    teller.arrival();
    if (!setting || setting.resting) return overlay.turn(false);
    const { active, offered, aim } = setting;
    const frame = frameAhead();
    const picking = setting.picking && !frame && aim.at !== 'record';
    if (frame) teller.ifNew({ kind: 'frame', ...frame });
    else {
      whileUnchanged(() => {
        const column = shownColumn(active);
        const example = column && picks.exampleOf(column);
        const page = offered ?? context().page;
        teller.sample(page, example ? readingsOf(example, column.field.read) : []);
        teller.memory(page);
        // An offered list has too many values to outline them all.
        marks = [...marksOf(view().document, page, active, !offered?.lists), ...(offered?.lists ? offer.marks : [])];
      });
    }
    overlay.turn(picking);
    if (picking) hover.reconsider();
    else hover.clear();
    paint();
  }

  /** Once the person has a list of their own, a page that keeps changing is not worked through again. */
  function suggest() {
    if (!setting || setting.resting || (teller.said.has('found') && setting.page.lists) || frameAhead()) return;
    offer.detect(setting.opened);
    tellOffer();
  }

  function tellOffer() {
    const own = new Set(fieldsIn(setting?.page ?? {}).map(({ name }) => name));
    teller.ifNew({ kind: 'found', found: offer.describe(setting?.names.filter((name) => !own.has(name)) ?? []) });
  }

  function choose(list?: number) {
    offer.choose(list);
    tellOffer();
  }

  function commit(proposal: Proposal, target?: Target, origin = target) {
    const { edit, others, label, effect, list, presses } = proposal;
    if (list !== undefined) return choose(list);
    const { action, matches } = proposal;
    if (action && !setting?.allowedActions.includes(action)) {
      held = () => commit({ ...proposal, action: undefined }, target, origin);
      return tell({
        kind: 'asks',
        action,
        label: shorten(labelOn(elementOf(matches[0] as Node)), 30),
        times: matches.length,
        url: edit?.opens?.url,
      });
    }
    scripted = proposal.scripted;
    if (scripted) return tell({ kind: 'scripted' });
    if (!edit) return tell({ kind: 'refused', why: label });
    if (target && origin && edit.column && effect === 'take') picks.keep(edit.column, target, origin);
    if (target && !setting?.page.lists && edit.page.lists) picks.anchor = target;
    teller.edit(edit, others);
    if (presses) click(realOf(presses));
  }

  async function followScripted(element: Element) {
    // The click may change the page, so what is written of the element is worked out first.
    const write = openByScript(element, context());
    const address = await addressBehind(realOf(element));
    const edit = address && write(address);
    const action = address && actionAt(address);
    if (edit && action) return commit({ effect: 'take', label: '', matches: [element], edit, action });
    if (edit) teller.edit(edit, undefined, view().shown(realOf(element)));
    else if (setting?.aim.at === 'link')
      tell({ kind: 'refused', why: 'A click on that opens no page with an address' });
    else tell({ kind: 'noItemLink' });
  }

  function press(key: PickerKey) {
    if (key === 'escape') tell({ kind: 'escape' });
    else if (key === 'pick') {
      const spent = hover.spend();
      if (spent) commit(spent.proposal, spent.target);
    } else if (key === 'next' || key === 'previous') {
      over = true;
      hover.step(key, marks.find(({ look }) => look === 'item')?.nodes[0]);
    } else if (hover.target) hover.resize(key);
    else resizeColumn(key);
  }

  /** With nothing aimed at, Wider and Narrower change the column that was just picked. */
  function resizeColumn(way: 'wider' | 'narrower') {
    const column = shownColumn(setting?.active);
    if (!column || readsWholeScope(column.field.read)) return;
    const { name } = column.field;
    const resized = picks.resized(column, way);
    if (!resized) return tell({ kind: 'refused', why: `“${name}” cannot be made any ${way}` });
    const repick = { ...context({ at: 'repick', name }), page: setting?.offered ?? context().page };
    commit(propose(resized.target, repick), resized.target, resized.origin);
  }

  function showGap(name: string) {
    const column = shownColumn(name);
    const gaps = column ? gapsOf(column).map(realOf) : [];
    const i = (gaps.indexOf(gap?.nodes[0] as Element) + 1) % gaps.length;
    const item = gaps[i];
    if (!item) return;
    builtIn(item).scrollIntoView({ block: 'center', behavior: 'instant' });
    gap = { look: 'gap', nodes: [item], tag: `No ${name} here (${i + 1} of ${gaps.length})` };
    hover.clear();
  }

  function set(to: Setting) {
    const first = !teller.said.has('found') || to.opened !== setting?.opened;
    if ((to.aim.at === 'record') !== !!recording) {
      recording?.abort();
      recording = to.aim.at === 'record' ? new AbortController() : undefined;
      if (recording) record(view, tell, AbortSignal.any([signal, recording.signal]));
    }
    setting = to;
    gap = undefined;
    teller.said.delete('sample');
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
      const proposal = whileUnchanged(() => openEachItem(context()));
      if (proposal) commit(proposal);
      else tell({ kind: 'noItemLink' });
    }
  };
}

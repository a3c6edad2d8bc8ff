import { openEachItem } from '../builder/links';
import type { Aim, Edit, PickContext, Proposal } from '../builder/proposal';
import { propose } from '../builder/propose';
import { lastPageNumber } from '../detect/paging/last-page';
import { looksSignedIn } from '../detect/signed-in';
import { extract } from '../extract/extract';
import { type PageType, readsWholeScope } from '../recipe/schema';
import { fieldsIn } from '../recipe/scopes';
import { Hover } from './hover';
import type { Target } from './locate';
import { columnNamed, gapsOf, marksOf } from './marks';
import { Offer } from './offer';
import type { Mark } from './outlines';
import { Overlay } from './overlay';
import type { FromPicker, PickerKey, Reading, Setting, ToPicker } from './protocol';
import { readingsOf } from './readings';
import { watchPage } from './watch-page';
import { narrower, wider } from './widen';

const OTHERS_AFTER_MS = 120;

/** The picker in a page. The panel owns the recipe; this reports what the page holds and what clicks mean. */
export function startPicker(tell: (message: FromPicker) => void, signal: AbortSignal): (message: ToPicker) => void {
  let setting: Setting | undefined;
  let marks: Mark[] = [];
  let gap: Mark | undefined;
  let using = false;
  let over = false;
  let url = '';
  /** The last thing said of each kind, so that a page with a ticking clock does not keep the panel busy. */
  const said = new Map<string, string>();
  /** For each column, what it was picked on, and where Wider began. */
  const picks = new Map<string, { target: Target; origin: Target }>();
  let anchor: Target | undefined;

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
        hover.moveTo(point);
        press('pick');
      },
      key: press,
      undo: (redo) => tell({ kind: 'undo', redo }),
    },
    signal,
  );
  const offer = new Offer();
  const hover = new Hover(
    overlay,
    (target) => (setting?.offered ? offer.propose(target, context(), setting.offered) : propose(target, context())),
    paint,
  );

  function context(aim?: Aim): PickContext {
    const current = setting as Setting;
    return { ...current, aim: aim ?? current.aim, document, url: location.href, anchor };
  }

  function tellIfNew(message: FromPicker) {
    const text = JSON.stringify(message);
    if (said.get(message.kind) !== text) tell(message);
    said.set(message.kind, text);
  }

  function tellSample(page: PageType, readings: Reading[]) {
    const lastPage = lastPageNumber(document, page, url);
    tellIfNew({ kind: 'sample', sample: { url, page, values: extract(document, page, url), lastPage }, readings });
  }

  function tellEdit(edit: Edit, others?: () => Edit[]) {
    // The tab is about to leave, and the preview needs this page's links.
    if (edit.opens) tellSample(edit.page, []);
    tell({ kind: 'edit', edit });
    // The other meanings take longer to work out than the pick, which should show first.
    if (others) setTimeout(() => tell({ kind: 'others', to: edit.says, others: others() }), OTHERS_AFTER_MS);
  }

  function tellPointer() {
    tellIfNew({ kind: 'pointer', over, aimed: !!hover.target });
  }

  function paint() {
    overlay.show([...marks, ...(gap ? [gap] : []), ...hover.marks]);
    tellPointer();
  }

  function use(on: boolean) {
    using = on;
    overlay.letThrough(on);
  }

  function look() {
    if (url !== location.href) {
      url = location.href;
      said.clear();
      tell({ kind: 'arrived', url, title: document.title, signedIn: looksSignedIn(document) });
    }
    if (!setting) return;
    const { active, offered, picking } = setting;
    const page = offered ?? setting.page;
    const column = columnNamed(page, active);
    const matches = column?.matches.flat() ?? [];
    const picked = picks.get(active ?? '')?.target;
    const example = matches.find((match) => picked && match.contains(picked)) ?? matches[0];
    const readings = example ? readingsOf(example, column?.field.read) : [];
    tellSample(page, readings);
    // An offered list has too many values to outline them all.
    marks = marksOf(page, active, !offered?.lists);
    if (offered?.lists) marks.push(...offer.marks);
    overlay.turn(picking);
    if (picking) hover.reconsider();
    else hover.clear();
    paint();
  }

  /** Once the person has a list of their own, a page that keeps changing is not worked through again. */
  function suggest() {
    if (!setting || (said.has('found') && setting.page.lists)) return;
    offer.detect(setting.opened);
    tellOffer();
  }

  function tellOffer() {
    const own = new Set(fieldsIn(setting?.page ?? {}).map(({ name }) => name));
    tellIfNew({ kind: 'found', found: offer.describe(setting?.names.filter((name) => !own.has(name)) ?? []) });
  }

  function choose(list?: number) {
    offer.choose(list);
    tellOffer();
  }

  function commit({ edit, others, label, effect, list }: Proposal, target: Target, origin = target) {
    if (list !== undefined) return choose(list);
    if (!edit) return tell({ kind: 'refused', why: label });
    if (edit.column && effect === 'take') picks.set(edit.column, { target, origin });
    if (!setting?.page.lists && edit.page.lists) anchor = target;
    tellEdit(edit, others);
  }

  function press(key: PickerKey) {
    if (key === 'escape') tell({ kind: 'escape' });
    else if (key === 'pick') {
      const spent = hover.spend();
      if (spent) commit(spent.proposal, spent.target);
    } else if (hover.target) hover.resize(key);
    else resizeColumn(key);
  }

  /** With nothing aimed at, Wider and Narrower change the column that was just picked. */
  function resizeColumn(way: 'wider' | 'narrower') {
    const column = setting && columnNamed(setting.offered ?? setting.page, setting.active);
    if (!column || readsWholeScope(column.field.read)) return;
    const { name } = column.field;
    const pick = picks.get(name);
    const matches = column.matches.flat() as Target[];
    const from =
      matches.find((match) => pick && (match.contains(pick.origin) || pick.origin.contains(match))) ?? matches[0];
    const target = from && (way === 'wider' ? wider(from) : narrower(from, pick?.origin));
    if (target && column.roots.some((root) => root.contains(target) || !root.contains(from))) {
      commit(
        propose(target, { ...context({ at: 'repick', name }), page: setting?.offered ?? context().page }),
        target,
        pick?.origin ?? from,
      );
    } else tell({ kind: 'refused', why: `“${name}” cannot be made any ${way}` });
  }

  function showGap(name: string) {
    const column = setting && columnNamed(setting.offered ?? setting.page, name);
    const gaps = column ? gapsOf(column) : [];
    const i = (gaps.indexOf(gap?.nodes[0] as Element) + 1) % gaps.length;
    const item = gaps[i];
    if (!item) return;
    item.scrollIntoView({ block: 'center', behavior: 'instant' });
    gap = { look: 'gap', nodes: [item], tag: `No ${name} here (${i + 1} of ${gaps.length})` };
    hover.clear();
  }

  watchPage(() => overlay.host, signal, look, suggest);
  signal.addEventListener('abort', () => hover.clear());
  look();

  return (message) => {
    if (message.kind === 'set') {
      const first = !said.has('found') || message.setting.opened !== setting?.opened;
      setting = message.setting;
      gap = undefined;
      said.delete('sample');
      look();
      if (first) suggest();
    } else if (message.kind === 'key') press(message.key);
    else if (message.kind === 'use') use(message.on);
    else if (message.kind === 'choose') choose(message.list);
    else if (message.kind === 'showGap') showGap(message.column);
    else {
      const edit = openEachItem(context());
      if (edit) tellEdit(edit);
      else tell({ kind: 'noItemLink' });
    }
  };
}

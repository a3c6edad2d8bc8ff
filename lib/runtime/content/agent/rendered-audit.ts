import type { ListEvidence } from '../../../core/model/list-evidence';
import type { PageType } from '../../../core/recipe/schema';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { nameWords } from '../../../page/dom/name-words';
import { selfAndAncestors } from '../../../page/dom/traversal';
import { liveNodeOf } from '../../../page/select/flat-view';
import { nextControls } from '../../../page/values/next-links';
import type { RenderedAudit } from '../../rpc/agent-protocol';
import { isVisible } from './controls';

/** A loader stands this close to the last item: so many levels up, and so many siblings on. */
const MAX_LOADER_LEVELS = 4;
const MAX_LOADER_SIBLINGS = 3;
/** A block with more text than this is a footer or another section. */
const MAX_LOADER_LENGTH = 60;
const LOADING_WORDS =
  /^\W*(loading|fetching|please wait|lädt|wird geladen|chargement|cargando|caricamento|carregando)\b/i;

/** Sets the evidence against the page's layout. Markup does not show that a style sheet has hidden a spent Load more. */
export function auditRendered(root: Document, page: PageType, evidence: ListEvidence = {}): RenderedAudit {
  const { forward, ...rest } = evidence;
  if (forward?.kind !== 'button' && forward?.kind !== 'link') return { evidence };
  const own = nextControls(root, page, location.href);
  const controls = forward.next ? nextControls(root, { next: forward.next }, location.href) : own;
  const isHidden = controls.length > 0 && !controls.some((control) => isVisible(liveNodeOf(control)));
  if (isHidden && forward.kind === 'button') return { evidence: rest };
  const isOwnNext = controls.some((control) => own.some((each) => each.contains(control) || control.contains(each)));
  return { evidence, isOwnNext, isHidden };
}

/** True if words or a spinner after the item say that more is being loaded. */
export function showsLoaderAfter(item: Element): boolean {
  return selfAndAncestors(item, item.ownerDocument.body)
    .slice(0, MAX_LOADER_LEVELS)
    .flatMap((each) => siblingsAfter(each).take(MAX_LOADER_SIBLINGS).toArray())
    .filter((block) => (block.textContent ?? '').trim().length <= MAX_LOADER_LENGTH)
    .some((block) => [block, ...block.querySelectorAll('*')].some(isShownLoader));
}

function* siblingsAfter(element: Element): Generator<Element> {
  for (let at = element.nextElementSibling; at; at = at.nextElementSibling) yield at;
}

function isShownLoader(element: Element): boolean {
  const live = unclobbered(liveNodeOf(element));
  const isShown = live.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  if (!isShown || !live.getBoundingClientRect().height) return false;
  const ownText = Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : '')).join('');
  const spins = () =>
    live.getAnimations({ subtree: true }).some(({ effect }) => effect?.getTiming().iterations === Infinity);
  return (
    LOADING_WORDS.test(ownText) ||
    element.matches('[role=progressbar]:not([aria-valuenow]), progress:not([value])') ||
    (/\b(spin\w*|load(er|ing))\b/.test(nameWords(element)) && spins())
  );
}

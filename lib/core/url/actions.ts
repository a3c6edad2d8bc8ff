// Whether an address or a label suggests an action on an account. No list of words is complete, so this only decides when to
// ask. A link is chosen for the person on other evidence (detect/item-links.ts).

import { isOneOf } from '../base/collections';
import { nouns, phrases, verbs } from './action-words';
import { isPagingName } from './page-step';

/** For a link that the site protects, as it does only what changes something, and that does not say what it changes. */
export const UNNAMED_ACTION = 'change';

const TOKENS = 'nonce|[cx]srf|sesskey|authenticity_token|form_key';
const TOKEN_PARAMETER = new RegExp(TOKENS, 'i');
const STEMS = [verbs, phrases, nouns].flatMap((words) =>
  Array.from(words.keys(), (each) => each.replaceAll(' ', '.{0,3}')),
);
/** Nearly all links have none of these words, and a crawl of a whole site judges every link. */
const ANY_STEM = new RegExp([...STEMS, TOKENS, 'cart|basket|wishlist'].join('|'));
const ACTION_PARAMETER = /^(act|action|aktion|cmd|command|do|op|task|_method)$/i;
/** These as often choose a view. */
const MODE_PARAMETER = /^(a|mode?)$/i;
const CART = /\b(cart|basket|wishlist)\b/i;
const SCRIPT = /\.(php|aspx?|jsp|cgi|do|action|pl)$/i;
const DATE_BEFORE = /\/(19|20)\d\d(\/\d\d?){0,2}\/[^/]+\/?$/;
const LONGEST_COMMAND = 4;

/** "delete item" of `deleteItem`. */
const plainWords = (text: string) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();

/** A verb with its object: "Cancel this invoice", "Rechnung löschen". */
function commandIn(words: string): string | undefined {
  const all = words.split(' ');
  return all.length > LONGEST_COMMAND ? undefined : (verbs.get(all[0] ?? '') ?? verbs.get(all.at(-1) ?? ''));
}

export interface SuspectedAction {
  action: string;
  /** The words that suggest it, where those could as well be a title. They count only if other items have them too. */
  ifRepeated?: string;
}

const sure = (action?: string): SuspectedAction | undefined => (action ? { action } : undefined);
const unsure = (action: string | undefined, words: string): SuspectedAction | undefined =>
  action ? { action, ifRepeated: words } : undefined;

/** What a control's own words suggest. A link's may be a title, and a button's are not. */
export function suspectedActionOfLabel(label: string, isLink: boolean): SuspectedAction | undefined {
  if (label.length > 40 || !ANY_STEM.test(label.toLowerCase())) return;
  const words = plainWords(label);
  const exact = phrases.get(words) ?? (verbs.get(words) === 'delete' ? 'delete' : undefined);
  // A manual's entry is "delete" or "Delete()".
  if (exact && (!isLink || /^[^\p{Ll}][\p{L} ]+$/u.test(label))) return sure(exact);
  if (!isLink && /^delete (?!.*\b(filters?|search))/.test(words)) return sure('delete');
  const action =
    verbs.get(words) ?? nouns.get(words) ?? commandIn(words) ?? (/^archive \S+$/.test(words) ? 'archive' : undefined);
  // "Archive invoice 7" is one command, and "Archive 2019" is a title.
  return unsure(action, words.includes(' ') ? words : label);
}

/** The action that a selector's or a class's words name. A box is often called "archive-list". */
export function actionNamedIn(text: string): string | undefined {
  const words = plainWords(text);
  const phrase = phrases.keys().find((each) => ` ${words} `.includes(` ${each} `));
  const verb = words
    .split(' ')
    .find((each) => isOneOf(verbs.get(each), 'delete', 'approve', 'vote') || each === 'trash');
  if (phrase) return phrases.get(phrase);
  return verb ? (verbs.get(verb) ?? 'delete') : /archive(?![\w-])/i.test(text) ? 'archive' : undefined;
}

/** What an address suggests. `isWandering`: nobody has asked for it, so a verb needs no item's number beside it. */
export function suspectedActionOfAddress(address: string, isWandering = false): SuspectedAction | undefined {
  if (!ANY_STEM.test(decoded(address.slice(address.indexOf('/', 8))).toLowerCase()) || !URL.canParse(address)) return;
  const { pathname, searchParams, hash } = new URL(address);
  const path = decoded(pathname + (/^#!?\//.test(hash) ? hash.replace(/^#!?/, '') : ''));
  const parameters = [...searchParams];
  const place: Place = {
    path,
    isWandering,
    hasParameters: parameters.length > 0,
    // "p" is as often a post as a page.
    isPaged: parameters.some(([name]) => name.length > 2 && isPagingName(name)),
    hasId: parameters.some(([name, value]) => /\d/.test(value) && !(name.length > 2 && isPagingName(name))),
  };
  const segments = path.split('/').filter(Boolean);
  const found = [
    ...parameters.map(([name, value]) => inParameter(name, value, place)),
    ...segments.map((_, i) => inSegment(segments, i, place)),
    parameters.some(([name]) => TOKEN_PARAMETER.test(name)) && !place.isPaged
      ? unsure(UNNAMED_ACTION, 'token')
      : undefined,
  ].filter((each) => each !== undefined);
  return found.find(({ ifRepeated }) => !ifRepeated) ?? found[0];
}

/** What holds for a whole address. */
interface Place {
  path: string;
  isWandering: boolean;
  hasParameters: boolean;
  isPaged: boolean;
  /** A parameter has a number that is not a page's. */
  hasId: boolean;
}

function inParameter(name: string, value: string, { path, hasId, isWandering }: Place): SuspectedAction | undefined {
  const [key, words] = [plainWords(name), plainWords(value)];
  if (ACTION_PARAMETER.test(name) || MODE_PARAMETER.test(name)) {
    const noun = hasId || /\d/.test(path) ? nouns.get(words) : undefined;
    if (noun) return noun === 'delete' && ACTION_PARAMETER.test(name) ? sure(noun) : unsure(noun, words);
    return sure(
      verbs.get(words) ??
        phrases.get(words) ??
        commandIn(words) ??
        (words === 'add' && CART.test(path) ? 'add to cart' : undefined),
    );
  }
  if (phrases.has(key)) return sure(phrases.get(key));
  if (!/\d/.test(value) && !isWandering) return;
  if (key === 'add' && CART.test(path)) return sure('add to cart');
  // `free_cancel=1` is a filter.
  return (
    sure(verbs.get(key) ?? (key === 'del' ? 'delete' : undefined)) ??
    (/^[01]$/.test(value) ? undefined : unsure(commandIn(key) ?? nouns.get(key), key))
  );
}

function inSegment(segments: string[], i: number, place: Place): SuspectedAction | undefined {
  const [before = '', segment = '', after] = [segments[i - 1], segments[i], segments[i + 1]];
  // "/archive-2019" and "/delete-7-ways" are titles.
  if (/\d/.test(segment)) return;
  const words = plainWords(segment.replace(/\.\w{2,6}$/, ''));
  const isLast = after === undefined;
  const followsItem = /\d/.test(before) && !/^v?\d+\.[\dx]+$|^v\d+$/.test(before) && !place.isPaged;
  const leadsToItem = isLast ? place.hasId : /^[\da-f-]*\d[\da-f-]*$/i.test(after) && i === segments.length - 2;
  const [verb, phrase, noun, command] = [verbs.get(words), phrases.get(words), nouns.get(words), commandIn(words)];
  if (verb && (followsItem || leadsToItem)) return sure(verb);
  if (phrase && (phrase !== 'unsubscribe' || followsItem || leadsToItem || place.isWandering || place.hasParameters))
    return sure(phrase);
  if (words === 'add' && CART.test(before)) return sure('add to cart');
  if (place.isWandering && (verb === 'delete' || /^(delete|remove) ?(account|item|post|user|comment)\b/.test(words)))
    return sure('delete');
  if (command && SCRIPT.test(segment) && leadsToItem) return sure(command);
  if (command && (leadsToItem || (isLast && (followsItem || (verb && before))))) return unsure(command, words);
  if ((noun === 'delete' || /^(done|complete)$/.test(words)) && leadsToItem) return unsure(noun, words);
  if (!noun || !isLast || !followsItem || DATE_BEFORE.test(place.path)) return;
  return words === 'archive' ? sure(noun) : unsure(noun, words);
}

/** The action that an address shows by itself. */
export function actionOfAddress(address: string, isWandering = false): string | undefined {
  const { action, ifRepeated } = suspectedActionOfAddress(address, isWandering) ?? {};
  return ifRepeated ? undefined : action;
}

function decoded(path: string): string {
  try {
    return path.includes('%') ? decodeURI(path) : path;
  } catch {
    return path;
  }
}

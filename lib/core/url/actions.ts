// Guesses whether an address or a label stands for an action on an account. No list of words is complete, so this only
// decides when to ask. Detection chooses an item's link on other evidence.

import { isOneOf } from '../base/collections';
import { nouns, phrases, verbs } from './action-words';
import { isPagingName } from './page-step';

/** The action of a link that has a CSRF token, and so changes something, but does not say what. */
export const UNNAMED_ACTION = 'change';

const TOKENS = 'nonce|[cx]srf|sesskey|authenticity_token|form_key';
const TOKEN_PARAMETER = new RegExp(TOKENS, 'i');
const STEMS = [verbs, phrases, nouns].flatMap((words) =>
  Array.from(words.keys(), (each) => each.replaceAll(' ', '.{0,3}')),
);
/**
 * This is a fast pre-check. Nearly all links have none of these words, and a crawl of a whole site checks every link.
 */
const ANY_STEM = new RegExp([...STEMS, TOKENS, 'cart|basket|wishlist'].join('|'));
const ACTION_PARAMETER = /^(act|action|aktion|cmd|command|do|op|task|_method)$/i;
/** These parameters choose a view as often as an action. */
const MODE_PARAMETER = /^(a|mode?)$/i;
const CART = /\b(cart|basket|wishlist)\b/i;
const SCRIPT = /\.(php|aspx?|jsp|cgi|do|action|pl)$/i;
const HELP_FOLDER = /^(help|hilfe|aide|ayuda|faqs?|docs|kb|guides?|manual|how-?tos?)$/i;
const DATE_BEFORE = /\/(19|20)\d\d(\/\d\d?){0,2}\/[^/]+\/?$/;
const MAX_COMMAND_WORDS = 4;

/** Returns "delete item" for `deleteItem`. */
const toLowerWords = (text: string) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();

/** Returns the action of a verb with its object, such as "Cancel this invoice" or "Rechnung löschen". */
function commandIn(words: string): string | undefined {
  const all = words.split(' ');
  return all.length > MAX_COMMAND_WORDS ? undefined : (verbs.get(all[0] ?? '') ?? verbs.get(all.at(-1) ?? ''));
}

export interface SuspectedAction {
  action: string;
  /** The words that suggest the action, if they could also be a title. They count only if other items have them too. */
  ifRepeated?: string;
}

const certain = (action?: string): SuspectedAction | undefined => (action ? { action } : undefined);
const tentative = (action: string | undefined, words: string): SuspectedAction | undefined =>
  action ? { action, ifRepeated: words } : undefined;

/** Returns the action that a control's label suggests. A link's label may be a title, but a button's is not. */
export function suspectedActionOfLabel(label: string, isLink: boolean): SuspectedAction | undefined {
  if (label.length > 40 || !ANY_STEM.test(label.toLowerCase())) return;
  const words = toLowerWords(label);
  const exact = phrases.get(words) ?? (verbs.get(words) === 'delete' ? 'delete' : undefined);
  // A link called "delete" or "Delete()" is an entry in a manual.
  if (exact && (!isLink || /^[^\p{Ll}][\p{L} ]+$/u.test(label))) return certain(exact);
  if (!isLink && /^delete (?!.*\b(filters?|search))/.test(words)) return certain('delete');
  const action =
    verbs.get(words) ?? nouns.get(words) ?? commandIn(words) ?? (/^archive \S+$/.test(words) ? 'archive' : undefined);
  // "Archive invoice 7" is one command, and "Archive 2019" is a title.
  return tentative(action, words.includes(' ') ? words : label);
}

/** Returns the action that a selector or a class names. A container called "archive-list" is not one. */
export function actionNamedIn(text: string): string | undefined {
  const words = toLowerWords(text);
  const phrase = phrases.keys().find((each) => ` ${words} `.includes(` ${each} `));
  const verb = words
    .split(' ')
    .find((each) => isOneOf(verbs.get(each), 'delete', 'approve', 'vote') || each === 'trash');
  if (phrase) return phrases.get(phrase);
  return verb ? (verbs.get(verb) ?? 'delete') : /archive(?![\w-])/i.test(text) ? 'archive' : undefined;
}

/**
 * Returns the action that an address suggests. With `viaBackLink` nobody chose the link, so a verb counts even without
 * an item's number beside it.
 */
export function suspectedActionOfAddress(address: string, viaBackLink = false): SuspectedAction | undefined {
  if (!ANY_STEM.test(decodePath(address.slice(address.indexOf('/', 8))).toLowerCase()) || !URL.canParse(address))
    return;
  const { pathname, searchParams, hash } = new URL(address);
  const path = decodePath(pathname + (/^#!?\//.test(hash) ? hash.replace(/^#!?/, '') : ''));
  const parameters = [...searchParams];
  const place: AddressContext = {
    path,
    isWandering: viaBackLink,
    hasParameters: parameters.length > 0,
    // Short names do not count, because "p" means a post as often as a page.
    isPaged: parameters.some(([name]) => name.length > 2 && isPagingName(name)),
    hasId: parameters.some(([name, value]) => /\d/.test(value) && !(name.length > 2 && isPagingName(name))),
  };
  const segments = path.split('/').filter(Boolean);
  const found = [
    ...parameters.map(([name, value]) => actionInParameter(name, value, place)),
    ...segments.map((_, i) => actionInSegment(segments, i, place)),
    parameters.some(([name]) => TOKEN_PARAMETER.test(name)) && !place.isPaged
      ? tentative(UNNAMED_ACTION, 'token')
      : undefined,
  ].filter((each) => each !== undefined);
  return found.find(({ ifRepeated }) => !ifRepeated) ?? found[0];
}

/** The facts about a whole address that are needed to check one of its parts. */
interface AddressContext {
  path: string;
  isWandering: boolean;
  hasParameters: boolean;
  isPaged: boolean;
  /** True if a parameter has a number that is not a page number. */
  hasId: boolean;
}

function actionInParameter(
  name: string,
  value: string,
  { path, hasId, isWandering: viaBackLink }: AddressContext,
): SuspectedAction | undefined {
  const [key, words] = [toLowerWords(name), toLowerWords(value)];
  if (ACTION_PARAMETER.test(name) || MODE_PARAMETER.test(name)) {
    const noun = hasId || /\d/.test(path) ? nouns.get(words) : undefined;
    if (noun) return noun === 'delete' && ACTION_PARAMETER.test(name) ? certain(noun) : tentative(noun, words);
    return certain(
      verbs.get(words) ??
        phrases.get(words) ??
        commandIn(words) ??
        (words === 'add' && CART.test(path) ? 'add to cart' : undefined),
    );
  }
  if (phrases.has(key)) return certain(phrases.get(key));
  if (!/\d/.test(value) && !viaBackLink) return;
  if (key === 'add' && CART.test(path)) return certain('add to cart');
  // `free_cancel=1` is a filter.
  return (
    certain(verbs.get(key) ?? (key === 'del' ? 'delete' : undefined)) ??
    (/^[01]$/.test(value) ? undefined : tentative(commandIn(key) ?? nouns.get(key), key))
  );
}

function actionInSegment(segments: string[], i: number, place: AddressContext): SuspectedAction | undefined {
  const [before = '', segment = '', after] = [segments[i - 1], segments[i], segments[i + 1]];
  // "/archive-2019" and "/delete-7-ways" are titles.
  if (/\d/.test(segment)) return;
  const words = toLowerWords(segment.replace(/\.\w{2,6}$/, ''));
  const isLast = after === undefined;
  const followsItem = /\d/.test(before) && !/^v?\d+\.[\dx]+$|^v\d+$/.test(before) && !place.isPaged;
  const leadsToItem = isLast ? place.hasId : /^[\da-f-]*\d[\da-f-]*$/i.test(after) && i === segments.length - 2;
  const [verb, phrase, noun, command] = [verbs.get(words), phrases.get(words), nouns.get(words), commandIn(words)];
  if (verb && (followsItem || leadsToItem)) return certain(verb);
  if (phrase && (phrase !== 'unsubscribe' || followsItem || leadsToItem || place.isWandering || place.hasParameters))
    return certain(phrase);
  if (words === 'add' && CART.test(before)) return certain('add to cart');
  // In a manual, "/help/delete-account" is a page about deleting.
  const isHelpPage = !verb && isLast && !place.hasParameters && HELP_FOLDER.test(before) && !SCRIPT.test(segment);
  if (isHelpPage) return;
  if (place.isWandering && (verb === 'delete' || /^(delete|remove) ?(account|item|post|user|comment)\b/.test(words)))
    return certain('delete');
  if (command && SCRIPT.test(segment) && leadsToItem) return certain(command);
  if (command && (leadsToItem || (isLast && (followsItem || (verb && before))))) return tentative(command, words);
  if ((noun === 'delete' || /^(done|complete)$/.test(words)) && leadsToItem) return tentative(noun, words);
  if (!noun || !isLast || !followsItem || DATE_BEFORE.test(place.path)) return;
  return words === 'archive' ? certain(noun) : tentative(noun, words);
}

/** Returns the action that an address shows for certain, without comparing it with other items. */
export function actionOfAddress(address: string, viaBackLink = false): string | undefined {
  const { action, ifRepeated } = suspectedActionOfAddress(address, viaBackLink) ?? {};
  return ifRepeated ? undefined : action;
}

function decodePath(path: string): string {
  try {
    return path.includes('%') ? decodeURI(path) : path;
  } catch {
    return path;
  }
}

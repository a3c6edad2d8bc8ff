// What a link may do to an account, and the words that say so. No list of words is complete, so this only decides when to
// ask. A link is chosen for the person on other evidence (detect/item-links.ts).

/** These name an action wherever they stand beside an item's number. */
const VERBS = {
  delete:
    'delete, destroy, remove, löschen, loeschen, entfernen, supprimer, effacer, eliminar, borrar, excluir, apagar, remover, ' +
    'elimina, cancella, rimuovi, verwijderen, verwijder, usuń, usun, smazat, radera, ta bort, slett, poista, hapus, ' +
    'удалить, видалити, 削除, 删除, 刪除, 삭제',
  archive: 'unarchive, archivieren, archiver, archivar, arquivar, archivia, archiveren, archiwizuj, архивировать, 归档',
  cancel:
    'cancel, refund, revoke, stornieren, kündigen, kuendigen, annuler, résilier, cancelar, anular, annulla, annuleren, ' +
    'anuluj, отменить, キャンセル, 取消, 취소',
  approve:
    'approve, unapprove, genehmigen, freigeben, approuver, aprobar, aprovar, approva, goedkeuren, одобрить, 承認',
  reject: 'reject, decline, ablehnen, refuser, rejeter, rechazar, rejeitar, rifiuta, afwijzen, отклонить',
  switch:
    'toggle, enable, disable, activate, deactivate, suspend, unpublish, aktivieren, deaktivieren, activer, désactiver, ' +
    'activar, desactivar',
  mark: 'mark read, mark as read, mark unread, mark as unread, mark paid, mark as paid, mark done, mark as done',
  vote: 'upvote, downvote, unlike, unstar, unfollow',
  send: 'resend, weiterleiten',
};

/** These need no number. */
const PHRASES = {
  'sign out':
    'logout, log out, logoff, log off, signout, sign out, signoff, abmelden, ausloggen, deconnexion, déconnexion',
  unsubscribe: 'unsubscribe, abbestellen, désabonner',
  'add to cart':
    'add to cart, addtocart, add to basket, add to bag, add to wishlist, in den warenkorb, ajouter au panier',
};

/** These also name pages: "/archive/12", or a song called "Like". */
const NOUNS = {
  archive: 'archive',
  delete: 'del, trash, purge, erase, spam',
  approve: 'accept, confirm, publish',
  pay: 'pay',
  vote: 'vote, like, star, favorite, favourite, follow, subscribe, flag',
  switch: 'block, unblock, ban, lock, unlock, pin, unpin, hide, close, reopen, complete, done, restore, reset',
  send: 'send, forward',
  copy: 'duplicate, clone',
};

const byWord = (table: Record<string, string>) =>
  new Map(Object.entries(table).flatMap(([action, words]) => words.split(', ').map((word) => [word, action] as const)));
const [verbs, phrases, nouns] = [byWord(VERBS), byWord(PHRASES), byWord(NOUNS)];

/** For a link that the site protects, as it does only what changes something, and that does not say what it changes. */
export const SOME_CHANGE = 'change';

const TOKEN_PARAMETER = /^(_?(wp)?nonce|_?[cx]srf\w*|sesskey|authenticity_token|form_key)$/i;
const STEMS = [verbs, phrases, nouns].flatMap((words) =>
  Array.from(words.keys(), (each) => each.replaceAll(' ', '.{0,3}')),
);
/** Nearly all links have none of these words, and a crawl of a whole site judges every link. */
const ANY_STEM = new RegExp(
  [...STEMS, 'nonce', '[cx]srf', 'sesskey', '_token', 'form_key', '(cart|basket|wishlist)/add'].join('|'),
);
const ACTION_PARAMETER = /^(a|act|action|aktion|cmd|command|do|mode?|op|task|_method)$/i;
const SCRIPT = /\.(php|aspx?|jsp|cgi|do|action|pl)$/i;
const DATE_BEFORE = /\/(19|20)\d\d(\/\d\d?){0,2}\/[^/]+\/?$/;

/** "delete item" of `deleteItem`. */
const plainWords = (text: string) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();

/** A verb alone, or with its object: "Cancel invoice", "Rechnung löschen". */
function verbAmong(words: string): string | undefined {
  const [first = '', second = '', third] = words.split(' ');
  return verbs.get(words) ?? phrases.get(words) ?? (third ? undefined : (verbs.get(first) ?? verbs.get(second)));
}

export interface Suspicion {
  action: string;
  /** Otherwise it counts only where other items have the same. */
  isSure: boolean;
}

const sure = (action?: string) => (action ? { action, isSure: true } : undefined);
const unsure = (action?: string) => (action ? { action, isSure: false } : undefined);

/** What a control's own words suggest. A title can be any word, so most are not sure. */
export function suspicionOfLabel(label: string): Suspicion | undefined {
  if (label.length > 40 || !ANY_STEM.test(label.toLowerCase())) return;
  const words = plainWords(label);
  // A manual's entry is "delete" or "Delete()".
  const isCommand = /^[^\p{Ll}][\p{L} ]+$/u.test(label) && (verbs.get(words) === 'delete' || phrases.has(words));
  return isCommand ? sure(verbAmong(words)) : unsure(verbAmong(words) ?? nouns.get(words));
}

/** The action that a selector's or a class's words name. */
export function actionNamedIn(text: string): string | undefined {
  const words = plainWords(text);
  const phrase = phrases.keys().find((each) => ` ${words} `.includes(` ${each} `));
  const word = words
    .split(' ')
    .find((each) => /^(delete|archive|approve|vote)$/.test(verbs.get(each) ?? '') || /^(archive|trash)$/.test(each));
  return phrase ? phrases.get(phrase) : word && (verbs.get(word) ?? nouns.get(word));
}

/** What an address suggests. `isWandering`: nobody has asked for it, so a verb needs no item's number beside it. */
export function suspicionOfAddress(address: string, isWandering = false): Suspicion | undefined {
  if (!ANY_STEM.test(decoded(address.slice(address.indexOf('/', 8))).toLowerCase()) || !URL.canParse(address)) return;
  const { pathname, searchParams, hash } = new URL(address);
  const path = decoded(pathname + (/^#!?\//.test(hash) ? hash.replace(/^#!?/, '') : ''));
  const segments = path.split('/').filter(Boolean);
  const parameters = [...searchParams];
  const hasNumber = parameters.some(([, value]) => /\d/.test(value));

  for (const [name, value] of parameters) {
    const key = plainWords(name);
    const byKey = phrases.get(key) ?? (/\d/.test(value) || isWandering ? verbAmong(key) : undefined);
    const words = ACTION_PARAMETER.test(name) ? plainWords(value) : '';
    const isAboutOne = name.length > 2 && (hasNumber || /\d/.test(path));
    const action = byKey ?? verbAmong(words) ?? (isAboutOne ? nouns.get(words) : undefined);
    if (action) return sure(action);
  }

  let suspicion: Suspicion | undefined;
  for (const [i, segment] of segments.entries()) {
    // "/archive-2019" and "/delete-7-ways" are titles.
    if (/\d/.test(segment)) continue;
    const words = plainWords(segment.replace(/\.\w{2,6}$/, ''));
    const [before = '', after] = [segments[i - 1], segments[i + 1]];
    const followsItem = after === undefined && /\d/.test(before) && !/^v?\d+\.[\dx]+$|^v\d+$/.test(before);
    const leadsToItem =
      after === undefined ? hasNumber : /^[\da-f-]*\d[\da-f-]*$/i.test(after) && i === segments.length - 2;
    const followsName = after === undefined && /\w-\w/.test(before) && !/^[a-z]{2}-[a-z]{2}$/i.test(before);
    const verb = SCRIPT.test(segment) || (leadsToItem && after) ? verbAmong(words) : verbs.get(words);
    if (verb && (followsItem || leadsToItem || (isWandering && verb === 'delete'))) return sure(verb);
    const phrase = phrases.get(words);
    const isInManual = phrase === 'unsubscribe' && !(followsItem || leadsToItem || isWandering || parameters.length);
    if (phrase && !isInManual) return sure(phrase);
    if (words === 'add' && /^(cart|basket|wishlist)$/i.test(before)) return sure('add to cart');
    if (isWandering && /^(delete|remove) ?(account|item|post|user|comment)\b/.test(words)) return sure('delete');
    if (verb && followsName) suspicion = unsure(verb);
    const noun = followsItem && !DATE_BEFORE.test(path) ? nouns.get(words) : undefined;
    if (noun) suspicion = words === 'archive' ? sure(noun) : unsure(noun);
  }
  return parameters.some(([name]) => TOKEN_PARAMETER.test(name)) ? sure(suspicion?.action ?? SOME_CHANGE) : suspicion;
}

/** The action that an address shows by itself. */
export function actionAt(address: string, isWandering = false): string | undefined {
  const { action, isSure } = suspicionOfAddress(address, isWandering) ?? {};
  return isSure ? action : undefined;
}

function decoded(path: string): string {
  try {
    return path.includes('%') ? decodeURI(path) : path;
  } catch {
    return path;
  }
}

// The words for what a link may do to an account, keyed by the name under which the user allows that action.

/** These verbs name an action wherever they stand beside an item's number. */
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

/** These phrases name an action even without an item's number. */
const PHRASES = {
  'sign out':
    'logout, log out, logoff, log off, signout, sign out, signoff, abmelden, ausloggen, deconnexion, déconnexion',
  order:
    'place order, place your order, confirm order, submit order, pay now, complete purchase, zahlungspflichtig bestellen, kostenpflichtig bestellen',
  switch: 'switch user, impersonate',
  delete: 'move to trash, move to bin, empty trash',
  unsubscribe: 'unsubscribe, abbestellen, désabonner',
  'add to cart':
    'add to cart, addtocart, add to basket, add to bag, add to wishlist, in den warenkorb, ajouter au panier',
};

/** These words also name ordinary pages, such as "/archive/12" or a song called "Like". */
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

const byWord = <Action extends string>(table: Record<Action, string>) =>
  new Map(
    (Object.keys(table) as Action[]).flatMap((action) =>
      table[action].split(', ').map((word) => [word, action] as const),
    ),
  );

/** Each map leads from a word to its action. */
export const [verbs, phrases, nouns] = [byWord(VERBS), byWord(PHRASES), byWord(NOUNS)];

import { largestListIn } from '../detect/paging/list-context';
import { hasOwnText } from '../detect/signals/content-parts';
import { zoneWeight } from '../detect/signals/zones';
import { isHiddenByMarkup } from '../dom/hidden';
import { textOf } from '../dom/text';
import { selfAndAncestors } from '../dom/traversal';

const NONE = '0|no|zero|keine?|aucune?|ning[uú]n[ao]?|sin|nessun[ao]?|nenhuma?|geen|brak';
const RESULTS =
  'results?|records?|entries|rows|matches|hits|ergebnisse|treffer|résultats?|resultados?|risultat[oi]|resultaten|wyników';
const FOUND = 'found|match(?:es|ed)?|gefunden|trouvée?s?|encontrad[oa]s?|trovat[oi]|gevonden';
/** A plural, other than what a busy server or a page's side matter has none of. */
const THINGS = String.raw`(?!(?:request|connection|server|worker|attempt|credit|comment|review)s)\p{L}+s(?!\p{L}| in your)`;
const NO_ITEMS = new RegExp(
  String.raw`(?:^|\s)(?:${NONE}) (?:(?:search |matching )?(?:${RESULTS})|(?:\p{L}+ ){1,3}(?:${FOUND}))(?!\p{L})|nothing (?:was )?(?:found|matched)|(?:not|n[’']t) (?:match|find) any|(?:not|n[’']t) find \p{L}+s matching|there (?:are|were) (?:currently )?no ${THINGS}|(?:^|\s)no (?:more ${THINGS}|(?:\p{L}+ )?${THINGS} (?:yet|available|to (?:show|display)))`,
  'iu',
);
const MAX_NOTICE_LENGTH = 200;

/** True if a page without items says that there are none, as a search with no hits does. That is an answer, and no gap. */
export function statesNoItems(document: Document): boolean {
  const main = document.querySelector('main, [role=main]') ?? document.body;
  // A page that has some other list may have been redesigned, whatever else it says.
  if (!main || largestListIn(main) > 0) return false;
  return [...main.querySelectorAll('*')].some(
    (element) =>
      hasOwnText(element) &&
      !element.matches('script, style, template, noscript, option') &&
      (element.textContent ?? '').trim().length < MAX_NOTICE_LENGTH &&
      NO_ITEMS.test(textOf(element)) &&
      zoneWeight(element) === 1 &&
      !selfAndAncestors(element).some(isHiddenByMarkup),
  );
}

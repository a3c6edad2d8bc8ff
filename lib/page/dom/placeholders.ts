import { noteDoubt } from './doubts';
import { ELLIPSIS_AT_END } from './folds';

const MASKED_EMAIL =
  /\[e-?mail protected\]|This e-?mail address is being protected from spam ?bots\.?( You need JavaScript enabled to view it\.?)?|Diese E-Mail-Adresse ist vor Spambots geschützt[!.]( Zur Anzeige muss JavaScript eingeschaltet sein[!.])?|\(?(Please )?enable JavaScript to (see|view) (the|this) e-?mail( address)?\.?\)?/gi;
/** Without an ellipsis these words could be a title, so they stay a value. A page that is still filling waits for them. */
export const LOADING_TEXT =
  /^(loading|please wait)[^\p{L}\p{N}]*$|^((loading|fetching)( \p{Ll}+){0,2}|(wird )?(geladen|laden)|lädt|chargement( en cours)?|cargando|carregando|caricamento|загрузка|読み込み中|加载中) ?(…|\.{3})$/iu;
const TEMPLATE = /^[^\p{L}\p{N}{]*(\{\{[^{}]+\}\}[^\p{L}\p{N}{]*)+$/u;
/** In code, or as the name of a page, such words are the value. */
const LITERAL = 'code, pre, kbd, samp, h1, a[href]:not([href*="{{"], [href^="#"])';

/** True if the element's text only stands for a value that a script is to put there. */
export function isPlaceholder(text: string, element: Element): boolean {
  const saysLoading = LOADING_TEXT.test(text) && ELLIPSIS_AT_END.test(text);
  if (!saysLoading && !TEMPLATE.test(text)) return false;
  return !(element.closest(LITERAL) ?? element.querySelector(LITERAL));
}

/** Removes the words that stand in for a value, and notes a doubt about the page if it finds any. */
export function withoutPlaceholders(text: string, element: Element): string {
  const rest = isPlaceholder(text, element) ? '' : text.replace(MASKED_EMAIL, '');
  if (rest === text) return text;
  noteDoubt(element.ownerDocument, 'a value is a placeholder for a script to fill');
  return rest.replace(/ {2,}/g, ' ').trim();
}

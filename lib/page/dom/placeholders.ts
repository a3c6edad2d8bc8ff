import { noteDoubt } from './doubts';

const MASKED_EMAIL =
  /\[e-?mail protected\]|This e-?mail address is being protected from spam ?bots\.?( You need JavaScript enabled to view it\.?)?|Diese E-Mail-Adresse ist vor Spambots geschützt[!.]( Zur Anzeige muss JavaScript eingeschaltet sein[!.])?|\(?(Please )?enable JavaScript to (see|view) (the|this) e-?mail( address)?\.?\)?/gi;
const LOADING =
  /^((loading|fetching)( \p{Ll}+){0,2}|please wait|(wird )?(geladen|laden)|lädt|chargement( en cours)?|cargando|carregando|caricamento|загрузка|読み込み中|加载中) ?(…|\.{3})$/iu;
const TEMPLATE = /^[^\p{L}\p{N}{]*(\{\{[^{}]+\}\}[^\p{L}\p{N}{]*)+$/u;

/** Removes the words that stand where a script is to put a value, and notes a doubt about the page if it finds any. */
export function withoutPlaceholders(text: string, element: Element): string {
  // In code, or as the name of a page that a link leads to, such words are the value.
  const isLiteral = () => {
    const literal = 'code, pre, kbd, samp, h1, a[href]:not([href*="{{"], [href^="#"])';
    return !!(element.closest(literal) ?? element.querySelector(literal));
  };
  const isWaiting = (LOADING.test(text) || TEMPLATE.test(text)) && !isLiteral();
  const rest = isWaiting ? '' : text.replace(MASKED_EMAIL, '');
  if (rest === text) return text;
  noteDoubt(element.ownerDocument, 'a value is a placeholder for a script to fill');
  return rest.replace(/ {2,}/g, ' ').trim();
}

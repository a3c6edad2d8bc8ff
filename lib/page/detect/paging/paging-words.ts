// This file lists the words and symbols of pagers in the web's main languages.

const PAGE_ITSELF =
  'pages?|seite|página|pagina|pag|strona|stránka|strana|sida|side|sivu|oldal|sayfa|страница|сторінка|σελίδα|halaman|trang';
const PAGE =
  `${PAGE_ITSELF}|` +
  'comments|replies|kommentare|commentaires|comentarios|results?|ergebnisse|résultats|resultados|items|products|posts|entries|articles|stories|news|beiträge|artikel|entradas|articoli|записи';

const NEXT =
  'next|forward|weiter|vor|vorwärts|nächste[rs]?|suivante?s?|siguientes?|próxim[ao]s?|seguinte|avançar|successiv[aoi]|seguente|avanti|prossim[ao]|' +
  'volgende|verder|nästa|neste|næste|seuraava|następn[aey]|dalej|další|ďalšia|ďalej|následující|következő|tovább|următoa?r(?:ea|ul)?|înainte|' +
  'sonraki|ileri|далее|дальше|впер[её]д|след(?:ующ(?:ая|ие|ий))?|наступна|далі|следваща|напред|sljedeća|sledeća|naprej|kitas|sekantis|επόμεν[ηοα]|' +
  'berikutnya|selanjutnya|seterusnya|tiếp(?: theo)?|sau|ถัดไป|หน้าถัดไป|ต่อไป|التالي|التالية|الصفحة التالية|بعدی|הבא|अगला|পরবর্তী|' +
  '[下后後]一?[页頁]|次へ?|次の(?:ページへ?|件|結果)|次ページへ?|다음(?: ?페이지)?';

const PREVIOUS =
  'prev|previous|newer|vorherige[rs]?|vorige|neuere|précédente?s?|anterior(?:es)?|precedent[ei]|föregående|forrige|edellinen|' +
  'poprzedni[ae]?|předchozí|előző|önceki|предыдущ(?:ая|ие|ий)|попередня|προηγούμεν[ηοα]|sebelumnya|السابق|הקודם|[上前]一?[页頁]|前へ|前のページへ?|이전';

/** These words lead to an earlier page only in a pager. */
const BACK = 'back|first|zurück|erste|première|primera|primeira|prima|eerste|terug|назад|первая|首页|最初';

const OLDER =
  'older|earlier|less recent|ältere|plus anciens?|(?:más )?antigu[ao]s|(?:mais )?antig[ao]s|(?:più|meno) (?:vecchi|recenti)|oudere|äldre|starsze';

const MORE =
  '(?:load|show|view|see|display) more|more|mehr (?:laden|anzeigen)|weitere(?: \\p{L}+)? (?:laden|anzeigen)|(?:voir|afficher|charger) plus(?: de)?|' +
  '(?:ver|cargar|mostrar) más|(?:ver|carregar|mostrar) mais|(?:mostra|carica) (?:di più|altr[io])|(?:meer laden|toon meer|laad meer)|' +
  '(?:показать|загрузить) (?:ещ[её]|больше)|pokaż więcej|daha fazla(?: göster)?|もっと見る|さらに表示|加载更多|載入更多|더 ?보기';

const labelPattern = (words: string) =>
  new RegExp(
    `^(?:(?:go to|zur|la|aller à la|ir a la|the|view|show) )*(?:(?:${PAGE}) )?(?:${words})(?: (?:of )?(?:${PAGE})){0,2}$`,
    'iu',
  );
const [SAYS_NEXT, SAYS_OLDER, SAYS_MORE] = [NEXT, OLDER, MORE].map(labelPattern) as [RegExp, RegExp, RegExp];

/** Removes arrows, counts and punctuation from a label. */
const lettersOnly = (text: string) =>
  text
    .replace(/\d+/g, '')
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();

const NAMES_PAGE = new RegExp(`(?<!\\p{L})(?:${PAGE_ITSELF})(?!\\p{L})|[页頁]|ページ|페이지`, 'iu');
const NEXT_BATCH = /^\W*next \d{2,} (?!(?:minute|hour|day|week|month|year)s)\p{L}+\W*$/iu;
const JUMP =
  /\d\s*(?:pages|seiten|p[aá]ginas|pagine|pagina's|stron|страниц|ページ|페이지)(?!\p{L})|[后後下]\s*\d+\s*[页頁]|\b(?:jump|skip|fast.forward)\b/iu;

const ADDITION = /[(（:：,|–—]/;

/** Returns a label without what it adds about its target, as in "Next page (Thornney)". */
const headOf = (text: string) => /^[^\p{L}]*[^(（:：,|–—]*/u.exec(text)?.[0] ?? text;

/** True for a label such as "Next 5 pages". */
export const saysJump = (text: string) => JUMP.test(headOf(text));

/** True if the label names a page, so that other words may follow. "Next: A title" leads to a story. */
export const saysNextPage = (text: string) =>
  NAMES_PAGE.test(headOf(text)) && SAYS_NEXT.test(lettersOnly(headOf(text))) && !saysJump(text);

export function saysNext(text: string): boolean {
  const letters = lettersOnly(text);
  if (SAYS_NEXT.test(letters) || SAYS_OLDER.test(letters) || NEXT_BATCH.test(text)) return !saysJump(text);
  return ADDITION.test(text) && saysNextPage(text);
}

const [SAYS_PREVIOUS, SAYS_BACK] = [PREVIOUS, BACK].map(labelPattern) as [RegExp, RegExp];

export const saysPrevious = (text: string) => SAYS_PREVIOUS.test(lettersOnly(text));
export const saysBack = (text: string) => SAYS_BACK.test(lettersOnly(text));
export const saysOlder = (text: string) => SAYS_OLDER.test(lettersOnly(text));
export const saysMore = (text: string) => SAYS_MORE.test(lettersOnly(text));

export const BACK_WORDS =
  /\b(prev\w*|back|newer|first|zurück|vorherige\w*|neuere|précédente?|anterior|precedente|vorige|poprzedni\w*)\b|назад|пред|[上前]一?[页頁]|前へ|이전|首页/i;
export const LAST_WORDS =
  /\b(last|end|letzte\w*|ende|derni[eè]re?|fin|ultim[ao]|laatste|ostatni\w*)\b|últim[ao]|последн|конец|[末尾][页頁]|最後|마지막|[>›»]\|/i;
export const FIRST_WORDS = /^\W*(first|erste|première|primera|primeira|prima|eerste|первая|首页|最初)/i;

export const FORWARD_ARROW =
  /^(?:[>›→❯⟩〉▶►▸＞»⇒➔➜≫]|>>|-+>|››|(?:chevron|arrow|keyboard_arrow)_(?:right|forward)|navigate_next)$/;
export const BACK_ARROW =
  /^(?:\|?[<‹←❮⟨〈◀◄◂＜«⇐≪]{1,2}|<-+|(?:chevron|arrow|keyboard_arrow)_(?:left|back)|navigate_before|first_page)$/;
/** Beside a single arrow, a double one leads to the last page. */
export const DOUBLE_ARROW = /^(?:[»≫]|>>|››)$/;

export const PAGER_NAMES =
  /\b(pag(?:er|es|ing|inat\w+|enav\w*|ebar|elinks?|ination\w*)|page (?:nav\w*|numbers?|links?|list|bar)|nav links|load ?more)\b/;

export const NOT_PAGES = /\b(carousel|slider|slick|swiper|owl|gallery|lightbox|calendar|datepicker|month)\b/;

/** Matches "Page 2" and "1–25 of 137". */
export const PAGE_COUNT = /(page|seite|p[aá]gina|strona|страница)\s*\d|\d\s?(?:[-–]|to)\s?\d+\s\p{L}+\s\d/iu;

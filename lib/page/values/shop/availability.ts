const phrase = (words: string) => new RegExp(`^(?:${words})$`, 'iu');
const LEFT = '(?:only |just |nur noch |noch |plus que |solo |sólo |nog )';

/** The words that Gleaner gives for each state, and the schema.org values and whole phrases that mean it. */
export const AVAILABILITIES: Record<string, RegExp> = {
  'In stock': phrase(
    String.raw`(?:\d+\+? |more than \d+ )?(?:in ?stock|available|auf lager|verfügbar|en stock|disponibles?)(?: now| online)?|in stock and ready to ship|` +
      '(?:sofort )?(?:lieferbar|verfügbar)|vorrätig|lagernd|disponibile|disponibilità immediata|disponível|em (?:stock|estoque)|en existencia|op voorraad|[ip]å? lager|' +
      'varastossa|dostępny|w magazynie|skladem|raktáron|în stoc|stokta(?: var)?|(?:есть )?в наличии|в наявності|在庫あり|有[货貨]|[现現][货貨]|재고 있음|متوفر',
  ),
  'Low stock': phrase(
    String.raw`limited ?(?:availability|stock)|low (?:in )?stock|(?:only a )?few left|almost gone|${LEFT}\d+ (?:items? )?left(?: in stock)?|` +
      String.raw`${LEFT}\d+ (?:stück )?(?:in stock|available|auf lager|verfügbar|en stock|op voorraad)|nur noch wenige(?: verfügbar| auf lager)?|stock (?:limité|faible)|últimas unidades|ultimi pezzi`,
  ),
  'Out of stock': phrase(
    '(?:currently |temporarily )?(?:out[ -]?of[ -]?stock|sold[ -]?out|unavailable|not available|not in stock)|no stock|oos|0 (?:in stock|available)|ausverkauft|vergriffen|' +
      '(?:derzeit |zurzeit )?nicht (?:auf lager|verfügbar|lieferbar|vorrätig)|épuisée?|(?:en )?rupture de stock|(?:actuellement )?indisponible|agotado|sin (?:stock|existencias)|no disponible|' +
      'esaurito|(?:attualmente )?non disponibile|esgotado|indisponível|(?:sem|fora de) (?:stock|estoque)|uitverkocht|niet (?:op voorraad|leverbaar)|slut i lager|slutsåld|udsolgt|utsolgt|' +
      'niedostępny|brak w magazynie|vyprodáno|stokta yok|tükendi|нет в наличии|немає в наявності|在庫(?:なし|切れ)|売り切れ|[缺无無][货貨]|售[罄完]|품절|غير متوفر',
  ),
  'Pre-order': phrase(
    '(?:available (?:for|to) )?pre[ -]?(?:order|sale)(?: now)?|vorbestell(?:bar|ung|en)|(?:en )?précommande|preventa|pré-venda|preordine|przedsprzedaż|предзаказ|予約受付中|[预預][售購]',
  ),
  'Back order': phrase(
    '(?:available )?(?:on )?back[ -]?order(?:ed)?|nachbestellt|en réapprovisionnement|in nabestelling',
  ),
  'Made to order': phrase('made ?to ?order'),
  'In store only': phrase('in[ -]?stores? ?only'),
  'Online only': phrase('online ?only'),
  Discontinued: phrase(
    'discontinued|no longer available|nicht mehr (?:lieferbar|verfügbar|erhältlich)|descatalogado|fuori produzione|снят с производства',
  ),
};

export const AVAILABILITY_LABEL =
  /^(?:availability|stock(?: status| level)?|verfügbarkeit|lagerbestand|disponibilit[éà]|disponibilidade?|beschikbaarheid|voorraad|dostępność|наличие)\s*(?:[:：]\s*|\n|$)/iu;
export const CLAUSE_END = /\s[-–—|]\s|[.,;:!()\n✓✔●•]/u;
/** A later clause with these words may limit the first, as in "In stock, but not online". */
export const RESERVATION =
  /\b(?:no|not|but|soon on|from|until|expected|again|stores?|nicht|ab|wieder|pas|non|le|on \d|am \d)\b|\d[./]\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d/i;
const MAX_LENGTH = 120;

const stateOf = (clause: string) => Object.keys(AVAILABILITIES).find((state) => AVAILABILITIES[state]?.test(clause));

/** Returns Gleaner's words for a schema.org value or a shop's phrase, if it surely means one state. */
export function availabilityIn(text: string): string | undefined {
  if (text.length > MAX_LENGTH) return;
  const [first = '', ...rest] = text
    .replace(/^https?:\/\/schema\.org\//i, '')
    .replace(AVAILABILITY_LABEL, '')
    .replaceAll('_', ' ')
    .split(CLAUSE_END)
    .flatMap((clause) => clause.trim() || []);
  const state = stateOf(first);
  // "In stock (22 available)" agrees with itself, and "In stock: 0" and "In stock: no" do not.
  const agrees = (clause: string) =>
    (stateOf(clause) ?? state) === state && !RESERVATION.test(clause) && clause !== '0';
  return rest.every(agrees) ? state : undefined;
}

/** Returns the availability that an element states in its text, or else in microdata. Unknown words stay, unless they are a button's. */
export function readAvailability(element: Element, shown: string): string {
  const text = shown || element.getAttribute('content') || element.getAttribute('href') || '';
  // A buy button often stands where a sold-out product has its notice.
  return availabilityIn(text) ?? (element.closest('button, .button, .btn') ? '' : text);
}

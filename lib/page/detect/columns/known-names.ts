/** Maps each column name to the other words that class names use for it. */
const SYNONYMS: Record<string, string> = {
  author: 'authors byline username user poster',
  description: 'desc',
  summary: 'excerpt snippet abstract dek teaser intro',
  location: 'locality headquarters',
  category: 'categories eyebrow kicker topic',
  brand: 'vendor manufacturer',
  rating: 'stars',
  date: 'published timestamp',
  colour: 'colours color colors',
  price: 'preis prix precio prezzo',
  title: 'titel titre titulo headline',
};

const NAMES_WITHOUT_SYNONYMS =
  'name tag tags subtitle salary company seller employer address region city country venue stock availability sku isbn score rank badge ' +
  'reviews comments replies views votes likes points posts forks downloads duration language source publisher discount shipping ' +
  'condition material size area rooms beds baths bedrooms bathrooms mileage year genre artist album director status ' +
  'level role department phone email website version license deadline age';

const NAMES = new Map([
  ...NAMES_WITHOUT_SYNONYMS.split(' ').map((word) => [word, word] as const),
  ...Object.entries(SYNONYMS).flatMap(([name, words]) =>
    [name, ...words.split(' ')].map((word) => [word, name] as const),
  ),
]);

/** These words are also recognised at the end of a compound, as in `minirating` or `hnuser`. */
const ENDING = /(rating|price|author|user|title|views|comments)$/;

/** Returns the column names that the words of a class stand for. */
export function knownColumnNames(words: string): string[] {
  return words.split(' ').flatMap((word) => NAMES.get(word) ?? NAMES.get(ENDING.exec(word)?.[0] ?? '') ?? []);
}

/** Class words about layout or styling, which would make useless column names. */
export const LAYOUT_WORDS =
  /^(item|card|product|wrap\w*|inner|outer|content|container|text|link|value|list|info|meta|body|details?|box|block|row|col|column|cell|left|right|top|bottom|main|head\w*|foot\w*|small\w*|large|primary|secondary|bold|light|dark|muted|normal|label|entry|post|field|data|root|first|last|float|blue|red|green|gr[ae]y|white|black|notranslate|default|full|tool|\w{1,3})$/;

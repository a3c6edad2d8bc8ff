import type { ContactKind } from '../../../core/recipe/read';
import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';

// A page says what a contact value is by its markup, by a label or by an icon. The same words serve for all three.

const WORDS: Record<ContactKind, string> = {
  fax: '(?:tele)?fax|faxnumber|télécopie(?:ur)?|faks|факс',
  mobile: 'mobile?|mob|cell(?:phone|ulare?)?|handy|portable|móvil|celular|gsm',
  email: 'e[ -]?mail|mail|courriel|correo(?: electrónico)?|e-?post|envelope|почта|メール|邮箱',
  phone: 't[eé]l(?:[eé](?:phone|fono?|foon|fone))?|phone|ph|fon|call|tlf|puh(?:elin)?|тел(?:ефон)?|電話|电话',
  website: 'web ?(?:site|seite|page)?|home ?page|www|url|internet|site(?: web| internet)?|siti?o(?: web)?|globe|сайт',
  address: 'address?e?|addr|adr|anschrift|dirección|indirizzo|endereço|morada|адрес|住所|地址',
};
const QUALIFIER =
  '(?:our|the|visit|view|go to|send(?: an)?|main|office|work|business|company|official|direct|contact|postal|street|mailing|visiting|zur|us|me|now|no|nr|number|address|phone)';
const INITIALS: Record<string, ContactKind> = {
  t: 'phone',
  p: 'phone',
  f: 'fax',
  m: 'mobile',
  e: 'email',
  w: 'website',
  a: 'address',
};
const PLACE_ICON = /\b(marker|pin|location|place|geo|map)\b/;

const patternsFor = (write: (words: string) => string) =>
  Object.entries(WORDS).map(([kind, words]) => [kind as ContactKind, new RegExp(write(words), 'iu')] as const);
const AS_LABEL = patternsFor((words) => `^(?:${QUALIFIER} )*(?:${words})(?:[ .-]+${QUALIFIER})*$`);
const AS_NAME = patternsFor((words) => String.raw`\b(?:${words})\b`);
/** In a class, these words are mostly about the layout. */
const LAYOUT_NAME = /\b(mobile?|mob|cell|site|web|call|ph|url|portable)\b/g;
const SYMBOLS: [ContactKind, RegExp][] = [
  ['fax', /📠/u],
  ['phone', /[☎☏✆📞📱]/u],
  ['website', /🌐/u],
];

/** Returns the kind of value that a label such as "Tel." or a link's words such as "Visit our website" announce. */
export function kindOfLabel(text: string): ContactKind | undefined {
  if (text.length > 40) return;
  const words = text.replace(/^\P{L}+|\P{L}+$/gu, '');
  if (!words) return SYMBOLS.find(([, symbol]) => symbol.test(text))?.[0];
  if (words.length === 1) return /[:.]/.test(text) ? INITIALS[words.toLowerCase()] : undefined;
  return AS_LABEL.find(([, pattern]) => pattern.test(words))?.[0];
}

const kindOfNames = memoize((names: string) => AS_NAME.find(([, pattern]) => pattern.test(names))?.[0]);

/** Returns the kind of value that an element's microdata, microformat or class names. */
export const kindOfMarkup = memoize((element: Element): ContactKind | undefined => {
  if (!element.hasAttributes()) return;
  if (element.matches('[itemprop~=url], .u-url, .vcard .url')) return 'website';
  const names = `${element.getAttribute('itemprop') ?? ''} ${nameWords(element)}`;
  return kindOfNames(names.replace(LAYOUT_NAME, '').replace(/\b(ip|mac|wallet) address/, ''));
});

/** Returns the kind of value that an icon stands for. A map pin is a `place`, since it also marks a mere town. */
export function kindOfIcon(icon: Element): ContactKind | 'place' | undefined {
  const sources = [icon, icon.querySelector('use')].flatMap((each) =>
    ['alt', 'title', 'aria-label', 'data-icon', 'src', 'href', 'xlink:href'].map(
      (name) => each?.getAttribute(name)?.replace(/^.*\//, '') ?? '',
    ),
  );
  const names =
    `${nameWords(icon)} ${[...sources, icon.textContent].join(' ').replace(/[^a-z]+/gi, ' ')}`.toLowerCase();
  return kindOfNames(names.replace(/\bsite\b/, '')) ?? (PLACE_ICON.test(names) ? 'place' : undefined);
}

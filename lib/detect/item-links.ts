import { isWebAddress, normalise } from '../address/normalise';
import { actionOf, labelOn } from '../extract/action';
import { imageOf } from '../extract/image';
import { anchorOf, linkOf } from '../extract/link';
import { textOf } from '../extract/text';
import { kindOf } from '../select/kinds';
import { best, lineage, sample, shareOf } from '../select/tree';
import { hasOwnText, partsOf } from './shapes';
import { titleOf } from './title';
import { WEIGHT } from './weights';

const ITEMS_COMPARED = 24;
const LINKS_OF_AN_ITEM = 20;
/** Commands repeat from item to item, and names do not. */
const LEAST_DISTINCT = 0.6;
/** Fewer different words than this may be the states of a switch. */
const MANY_NAMES = 5;
const HEADINGS = 'h1, h2, h3, h4, h5, h6';
const PROFILE = /\b(members?|users?|profile|author)\b|[/?&](u|uid)[/=]/i;
/** Words that only show something. One that is missing here costs the person a click, and no more. */
const SHOWING =
  /^((view|see|show|more|full) )*(details?|view|info(rmation)?|product|profile|listing|job|article|story|post)$|^(read|learn|see|view) more$|^(continue reading|permalink|ansehen|weiterlesen|mehr erfahren|zum (produkt|artikel)|voir|détails?|en savoir plus|lire la suite|ver|(ver )?detalles?|leer más|(ver )?detalhes|saiba mais|dettagli|leggi (tutto|di più)|bekijken?|lees meer|szczegóły|zobacz|подробнее|詳細|详情|查看|자세히)$/iu;
/** Parts of an address that say what is shown, and not what is done. */
const NEUTRAL = /^(id|p|html?|php|aspx?|jsp|index|view|show|info|details?|items?|products?|posts?|articles?)$/;
/** Pages of an item that follow its number. Its title may lead to one, but a button that does is not its own link. */
const SUBPAGE = /^(profile|overview|summary|about|edit|change)$/;

export interface Found {
  item: Element;
  link: Element;
  url: string;
}

/** The links that stand in the same place in a list's items. */
export interface LinkSlot {
  found: Found[];
  /** Why they are known to show a page. Without it, only the person may choose them. */
  evidence?: 'name' | 'address' | 'words';
}

/** The links of a list's items, the likeliest to be the item's own page first. Those that look like actions are left out. */
export function linkSlotsOf(all: Element[], base: string): LinkSlot[] {
  const items = sample(all, ITEMS_COMPARED);
  const places = new Map<string, Found[]>();
  for (const item of items) {
    const times = new Map<string, number>();
    for (const link of linksIn(item)) {
      const place = placeOf(link, item);
      times.set(place, (times.get(place) ?? 0) + 1);
      const url = linkOf(link, base);
      const key = `${place} ${times.get(place)}`;
      if (url && isWebAddress(url) && !link.getAttribute('href')?.match(/^\s*#(?![/!])/))
        places.set(key, [...(places.get(key) ?? []), { item, link, url }]);
    }
  }
  const uses = Map.groupBy([...places.values()].flat(), ({ url }) => url);
  const rank = (found: Found[]) => {
    const scores = sample(found, 5).map((each) => scoreOf(each, uses.get(each.url) ?? []));
    const own = shareOf(found, (each) => isBelowList(each.url, base)) > 0.8 ? WEIGHT.itemLink.belowList : 0;
    const usual = (WEIGHT.itemLink.inEveryItem * found.length) / items.length;
    return scores.reduce((a, b) => a + b) / scores.length + own + usual;
  };
  return (
    [...places.values()]
      .map((found) => found.filter(({ link, url }) => !actionOf(link, url)))
      .filter((found) => found.length)
      .map((found) => ({ found, rank: rank(found) }))
      .sort((a, b) => b.rank - a.rank)
      // A post whose own link is not known must not get its writer's in its place.
      .map(({ found }, i) => ({
        found,
        evidence: i > 0 && shareOf(found, isProfile) > 0.5 ? undefined : evidenceOf(found, base),
      }))
  );
}

/** Why some links, one from each item, are known to show a page and not to do something. */
export function evidenceOf(all: Found[], base: string): LinkSlot['evidence'] {
  const found = sample(all, ITEMS_COMPARED);
  const most = (test: (each: Found) => unknown) => shareOf(found, test) > 0.8;
  if (!all.length || all.some(({ link, url }) => !isWebAddress(url) || actionOf(link, url))) return;
  if (areNames(found) && !endsInCommand(found)) return 'name';
  if (most((each) => onlyIdentifies(each, base))) return 'address';
  if (most(saysItShows)) return 'words';
}

const saysItShows = (each: Found) =>
  each.link.matches('[rel~=bookmark], [itemprop=url]') || SHOWING.test(nameOn(each).replace(/ (about|for|of)$/, ''));

const isProfile = ({ link }: Pick<Found, 'link'>) => PROFILE.test(link.getAttribute('href') ?? '');

function linksIn(item: Element): Element[] {
  const around = item.closest('a[href]');
  return around ? [around] : [...item.querySelectorAll('a[href]')].slice(0, LINKS_OF_AN_ITEM);
}

function placeOf(link: Element, item: Element): string {
  if (link.contains(item)) return '';
  const top = lineage(link, item).at(-1);
  const cell = top instanceof HTMLTableCellElement ? top.cellIndex : '';
  const shows = link.closest(HEADINGS) || link.querySelector(HEADINGS) ? 'heading' : textOf(link) ? 'words' : 'picture';
  const name = (element: Element | null) => element?.classList[0]?.replace(/\d+/g, '') ?? '';
  const parent = link.parentElement === item ? null : link.parentElement;
  return shows === 'heading' ? shows : `${cell} ${shows} ${parent?.localName}.${name(parent)} ${name(link)}`;
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const distinctIn = (values: unknown[]) => new Set(values.filter(Boolean)).size;

/** The links show what each item is called, or its picture. */
function areNames(found: Found[]): boolean {
  const vary = (values: unknown[]) => distinctIn(values) > Math.max(1, LEAST_DISTINCT * found.length);
  const names = found.map(nameOn);
  const isHeading = ({ link }: Found) => !!link.closest(HEADINGS) || !!link.querySelector(HEADINGS);
  if (shareOf(found, isHeading) === 1 && (distinctIn(names) > 1 || (found.length === 1 && names[0]))) return true;
  const pictures = found.map(({ link }) => imageOf(link, 'http://page.invalid/'));
  if (vary(pictures) && (distinctIn(pictures) >= MANY_NAMES || shareOf(found, comesFirst) === 1)) return true;
  // A post's date is its link, and many may be of one day.
  if (shareOf(found, ({ link }) => link.querySelector('time') || kindOf(textOf(link)) === 'date') > 0.8) return true;
  if (!vary(names)) return false;
  const letters = names.map((name) => name.replace(/[^\p{L}]+/gu, ''));
  if (distinctIn(letters) >= MANY_NAMES) return true;
  if (vary(letters)) return shareOf(found, (each) => comesFirst(each) || wordsIn(labelOn(each.link)).length > 3) === 1;
  // Only their numbers differ: "INV-7", and not "12 likes".
  const numbers = (text: string) => Array.from(text.matchAll(/\d+/g), ([digits]) => Number(digits));
  const namesItsAddress = ({ url }: Found, i: number) => numbers(names[i] ?? '').some((n) => numbers(url).includes(n));
  return found.filter(namesItsAddress).length > 0.8 * found.length;
}

const comesFirst = ({ link, item }: Found) =>
  link.contains(item) ||
  link.contains(partsOf(item, 1)[0] ?? null) ||
  link.contains(partsOf(item, 8).find(hasOwnText) ?? null);

/** A link's words without what the item says elsewhere. Of "Archive INV-7", that leaves the same word in every item. */
function nameOn({ link, item, url }: Found): string {
  const own = wordsIn(labelOn(link));
  if (link.contains(item) || link.closest(HEADINGS) || own.length > 12) return own.join(' ');
  const isApart = (part: Element) => !link.contains(part) && !part.contains(link) && linkOf(part, url) !== url;
  const texts = partsOf(item, 20)
    .filter((part) => isApart(part) && !part.closest('a[href]')?.isSameNode(link))
    .map((part) => wordsIn(textOf(part)));
  const echoed = texts.filter(
    (words) => words.length && words.length < own.length && words.every((word) => own.includes(word)),
  );
  const numbers = texts.flat().filter((word) => /^\d+$/.test(word));
  const rest = own.filter((word) => !echoed.some((words) => words.includes(word)));
  const isCommand = rest.some((word) => /\p{L}/u.test(word)) && rest.length > 1;
  return (isCommand ? rest.filter((word) => !numbers.includes(word)) : rest).join(' ');
}

const segmentsOf = (url: string) => {
  const { pathname, hash } = new URL(url);
  return `${pathname}/${/^#[/!]/.test(hash) ? hash.replace(/^#!?/, '') : ''}`.split('/').filter(Boolean);
};

/** Every address goes on after its item's number with one and the same word, which may be what it does. */
function endsInCommand(found: Found[]): boolean {
  const endings = found.map(({ url }) => /^\d+\/([a-z_-]{4,})$/.exec(segmentsOf(url).slice(-2).join('/'))?.[1]);
  const isOneOfFew = distinctIn(endings) <= Math.min(2, found.length / 2);
  return isOneOfFew && endings.every((word) => word && !NEUTRAL.test(word) && !SUBPAGE.test(word));
}

const isBelowList = (url: string, list: string) => {
  const folder = segmentsOf(list).join('/');
  return !!folder && new URL(url).origin === new URL(list).origin && segmentsOf(url).slice(0, -1).join('/') === folder;
};

/** The address has no word that could be a command: only those of the list's own, and the item's number or name. */
function onlyIdentifies({ item, link, url }: Found, list: string): boolean {
  if (normalise(url) === normalise(list)) return !!new URL(url).hash;
  const partsIn = (address: string) => wordsIn(`${segmentsOf(address).join(' ')} ${new URL(address).search}`);
  const [known, own] = [segmentsOf(list).flatMap(wordsIn), partsIn(normalise(url))];
  const label = wordsIn(labelOn(link));
  const outside = partsOf(item, 20).filter((part) => !part.closest('a[href]'));
  const title = best(outside, (part) => (part === titleOf(item) ? Infinity : -outside.indexOf(part)));
  const name = wordsIn(title ? textOf(title) : '').filter((word) => !label.includes(word));
  const isId = (word = '') => /^[\da-f]*\d[\da-f]*$/.test(word) || name.includes(word);
  const isKnown = (word: string) => known.some((each) => each === word || `${word}s` === each || `${word}en` === each);
  const last = own.findLast((word) => !NEUTRAL.test(word));
  return isId(last) && own.every((word) => isId(word) || isKnown(word) || NEUTRAL.test(word));
}

/** `uses` are all the links of the list that have its address. */
function scoreOf({ item, link, url }: Found, uses: Found[]): number {
  const { itemLink } = WEIGHT;
  const title = titleOf(item);
  const titled = title && anchorOf(title);
  const id = /\d{3,}/.exec(item.id)?.[0];
  const own = uses.filter((each) => each.item === item);
  return (
    (title && (link.contains(title) || title.contains(link)) ? itemLink.onTitle : 0) +
    (own.some((each) => each.link === titled) ? itemLink.sameAsTitle : 0) +
    Math.min(itemLink.repeated, own.length) +
    (id && url.includes(id) ? itemLink.ownId : 0) +
    (isProfile({ link }) ? itemLink.profile : 0) +
    (link.querySelector('img') ? itemLink.picture : 0) +
    Math.min(textOf(link).length, 40) / 40 +
    (own.length < uses.length ? itemLink.shared : 0)
  );
}

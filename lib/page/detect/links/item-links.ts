import { best, sample, shareOf } from '../../../core/base/collections';
import { isDocument } from '../../../core/base/saved-file-names';
import { suspicionOfAddress } from '../../../core/url/actions';
import { isWebAddress, normalise } from '../../../core/url/normalise';
import { anchorOf, linkOf } from '../../dom/link';
import { textOf } from '../../dom/text';
import { lineage } from '../../dom/tree';
import { actionOf, labelOn } from '../../values/action';
import { partsOf } from '../signals/shapes';
import { looksSignedIn } from '../signals/signed-in';
import { titleOf } from '../signals/title';
import { WEIGHT } from '../signals/weights';
import { areNames, distinctIn, type Found, isHeading, wordsBeside, wordsIn } from './link-names';

const ITEMS_COMPARED = 24;
const LINKS_OF_AN_ITEM = 20;
/** One title in a list may be "Delete". */
const MOST_ACTIONS = 1 / 3;
const PROFILE = /\b(members?|users?|profile|author)\b|[/?&](u|uid)[/=]/i;
/** Words that only show something. One that is missing here costs the person a click, and no more. */
const SHOWING =
  /^((view|see|show|more|full) )*(details?|view|info(rmation)?|website)$|^(view|see|read|visit)( the| this| full)? \p{L}+$|^(learn more|shop now|continue reading|permalink|anzeigen|ansehen|weiterlesen|mehr erfahren|zum (produkt|artikel)|voir|détails?|en savoir plus|lire la suite|ver|(ver )?detalles?|leer más|(ver )?detalhes|saiba mais|dettagli|leggi (tutto|di più)|bekijken?|lees meer|szczegóły|zobacz|подробнее|詳細|详情|查看|자세히)$/iu;
/** Parts of an address that say what is shown, and not what is done. */
const NEUTRAL = /^(id|p|html?|php|aspx?|jsp|index|view|show|info|details?|items?|products?|posts?|articles?)$/;
/** Pages of an item that follow its number. Its title may lead to one, but a button that does is not its own link. */
const SUBPAGE = /^(profile|overview|summary|about|description|edit|change)$/;

/** The links that stand in the same place in a list's items. */
export interface LinkSlot {
  found: Found[];
  /** Why they are known to show a page. Without it, only the person may choose them. */
  evidence?: 'name' | 'address' | 'words' | 'file';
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
  const actions = shareOf(all, ({ link, url }) => !isWebAddress(url) || actionOf(link, url));
  if (!all.length || actions > MOST_ACTIONS) return;
  if (areNames(found)) return mayTickOff(found) ? undefined : 'name';
  if (actions > 0) return;
  if (most(({ url }) => isDocument(url))) return 'file';
  if (most((each) => onlyIdentifies(each, base))) return 'address';
  if (most(saysItShows)) return 'words';
}

function saysItShows(each: Found): boolean {
  const [label, beside] = [
    labelOn(each.link)
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? [],
    wordsBeside(each),
  ];
  // "Read more about" goes on with the title.
  const wordings = [label, label.filter((word) => !beside.has(word))].map((words) =>
    words.join(' ').replace(/ (about|for|of)$/, ''),
  );
  return each.link.matches('[rel~=bookmark], [itemprop=url]') || wordings.some((words) => SHOWING.test(words));
}

const isProfile = ({ link }: Pick<Found, 'link'>) => PROFILE.test(link.getAttribute('href') ?? '');

function linksIn(item: Element): Element[] {
  const around = item.closest('a[href]');
  return around ? [around] : [...item.querySelectorAll('a[href]')].slice(0, LINKS_OF_AN_ITEM);
}

function placeOf(link: Element, item: Element): string {
  if (link.contains(item)) return '';
  const top = lineage(link, item).at(-1);
  const cell = top instanceof HTMLTableCellElement ? top.cellIndex : '';
  const shows = isHeading({ link }) ? 'heading' : textOf(link) ? 'words' : 'picture';
  const name = (element: Element | null) => element?.classList[0]?.replace(/\d+/g, '') ?? '';
  const parent = link.parentElement === item ? null : link.parentElement;
  return shows === 'heading' ? shows : `${cell} ${shows} ${parent?.localName}.${name(parent)} ${name(link)}`;
}

const segmentsOf = (url: string) => {
  const { pathname, hash } = new URL(url);
  return `${pathname}/${/^#[/!]/.test(hash) ? hash.replace(/^#!?/, '') : ''}`.split('/').filter(Boolean);
};

/** Every address has one word, such as "done", or in an account's list an unknown one. That may be what a click does. */
function mayTickOff(found: Found[]): boolean {
  const suspected = found.map(({ url }) => suspicionOfAddress(url)?.ifRepeated);
  if (
    found.length > 1 &&
    suspected.every((words) => words && words !== 'token' && words === suspected[0]) &&
    !found.every(isHeading)
  )
    return true;
  const endings = found.map(({ url }) => /^\d+\/([a-z_-]{4,})$/.exec(segmentsOf(url).slice(-2).join('/'))?.[1]);
  const isOneOfFew = distinctIn(endings) <= Math.min(2, found.length / 2);
  const isUnknown = isOneOfFew && endings.every((word) => word && !NEUTRAL.test(word) && !SUBPAGE.test(word));
  return isUnknown && !found.every(isHeading) && looksSignedIn((found[0] as Found).link.ownerDocument);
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
  const isId = (word = '') => /^(\d+|(?=.*\d)[\da-f]{4,})$/.test(word) || name.includes(word);
  const isKnown = (word: string) => known.some((each) => each === word || `${word}s` === each || `${word}en` === each);
  // A word that the link itself says is its command, unless it only shows.
  const isNeutral = (word: string) => NEUTRAL.test(word) && (!label.includes(word) || SHOWING.test(word));
  // After the number, "post" is a verb.
  const last = own.findLast((word) => !/^(html?|php|aspx?|jsp|index|view|show|info|details?)$/.test(word));
  return isId(last) && own.every((word) => isId(word) || isKnown(word) || isNeutral(word));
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

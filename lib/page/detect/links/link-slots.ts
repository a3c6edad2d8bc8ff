import { maxBy, sample, shareOf } from '../../../core/base/collections';
import { isDocumentAddress } from '../../../core/base/file-names';
import { suspectedActionOfAddress } from '../../../core/url/actions';
import { isWebAddress, normaliseAddress } from '../../../core/url/address';
import { anchorOf, linkUrlOf } from '../../dom/link';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { accountActionOf, labelOfControl, looksSignedIn } from '../../values/account-action';
import { contentPartsOf } from '../signals/content-parts';
import { itemTitleOf } from '../signals/item-title';
import { WEIGHT } from '../signals/weights';
import { areItemNames, countDistinct, isHeadingLink, type LinkInItem, splitWords, wordsBeside } from './link-names';

const MAX_SAMPLED_ITEMS = 24;
const MAX_LINKS_PER_ITEM = 20;
/** Some links may look like actions, because an ordinary item can have a title such as "Delete". */
const MAX_ACTION_SHARE = 1 / 3;
const PROFILE = /\b(members?|users?|profile|author)\b|[/?&](u|uid)[/=]/i;
/** Labels of links that only show a page. If one is missing here, the person just has to point at the link. */
const VIEW_WORDS =
  /^((view|see|show|more|full) )*(details?|view|info(rmation)?|website)$|^(view|see|read|visit)( the| this| full)? \p{L}+$|^(learn more|shop now|continue reading|permalink|anzeigen|ansehen|weiterlesen|mehr erfahren|zum (produkt|artikel)|voir|détails?|en savoir plus|lire la suite|ver|(ver )?detalles?|leer más|(ver )?detalhes|saiba mais|dettagli|leggi (tutto|di più)|bekijken?|lees meer|szczegóły|zobacz|подробнее|詳細|详情|查看|자세히)$/iu;
/** Address words that name what is shown, and cannot be commands. */
const NEUTRAL = /^(id|p|html?|php|aspx?|jsp|index|view|show|info|details?|items?|products?|posts?|articles?)$/;
/** Words after an item's number that name one of its pages. They are accepted in a title link, but not in a button. */
const SUBPAGE = /^(profile|overview|summary|about|description|edit|change)$/;

/** The corresponding link of each item in a list. */
export interface LinkSlot {
  links: LinkInItem[];
  /**
   * The reason why the links are known only to show a page. Without one, they are followed only if the person picks
   * them.
   */
  evidence?: 'name' | 'address' | 'words' | 'file';
}

/** Returns the items' link slots, the likeliest detail link first. Links that look like actions are left out. */
export function rankLinkSlots(all: Element[], base: string): LinkSlot[] {
  const items = sample(all, MAX_SAMPLED_ITEMS);
  const slots = new Map<string, LinkInItem[]>();
  for (const item of items) {
    const counts = new Map<string, number>();
    for (const link of linksIn(item)) {
      const slotKey = slotKeyOf(link, item);
      counts.set(slotKey, (counts.get(slotKey) ?? 0) + 1);
      const url = linkUrlOf(link, base);
      const key = `${slotKey} ${counts.get(slotKey)}`;
      if (url && isWebAddress(url) && !link.getAttribute('href')?.match(/^\s*#(?![/!])/))
        slots.set(key, [...(slots.get(key) ?? []), { item, link, url }]);
    }
  }
  const uses = Map.groupBy([...slots.values()].flat(), ({ url }) => url);
  const rank = (links: LinkInItem[]) => {
    const scores = sample(links, 5).map((each) => scoreOf(each, uses.get(each.url) ?? []));
    const own = shareOf(links, (each) => isBelowList(each.url, base)) > 0.8 ? WEIGHT.itemLink.belowList : 0;
    const usual = (WEIGHT.itemLink.inEveryItem * links.length) / items.length;
    return scores.reduce((a, b) => a + b) / scores.length + own + usual;
  };
  return (
    [...slots.values()]
      .map((links) => links.filter(({ link, url }) => !accountActionOf(link, url)))
      .filter((links) => links.length)
      .map((links) => ({ links, rank: rank(links) }))
      .sort((a, b) => b.rank - a.rank)
      // An author's profile must not become the detail link just because the post's own link is unknown.
      .map(({ links }, i) => ({
        links,
        evidence: i > 0 && shareOf(links, isProfile) > 0.5 ? undefined : safeLinkEvidence(links, base),
      }))
  );
}

/** Returns the reason why these links, one from each item, are known to show a page and not to act, if there is one. */
export function safeLinkEvidence(all: LinkInItem[], base: string): LinkSlot['evidence'] {
  const links = sample(all, MAX_SAMPLED_ITEMS);
  const holdsForMost = (test: (each: LinkInItem) => unknown) => shareOf(links, test) > 0.8;
  const actions = shareOf(all, ({ link, url }) => !isWebAddress(url) || accountActionOf(link, url));
  if (!all.length || actions > MAX_ACTION_SHARE) return;
  if (areItemNames(links)) return mayChangeItem(links) ? undefined : 'name';
  if (actions > 0) return;
  if (holdsForMost(({ url }) => isDocumentAddress(url))) return 'file';
  if (holdsForMost((each) => onlyIdentifies(each, base))) return 'address';
  if (holdsForMost(hasViewLabel)) return 'words';
}

function hasViewLabel(each: LinkInItem): boolean {
  const [label, beside] = [
    labelOfControl(each.link)
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? [],
    wordsBeside(each),
  ];
  // The label is also tried without the item's own words, because "Read more about" is followed by the title.
  const wordings = [label, label.filter((word) => !beside.has(word))].map((words) =>
    words.join(' ').replace(/ (about|for|of)$/, ''),
  );
  return each.link.matches('[rel~=bookmark], [itemprop=url]') || wordings.some((words) => VIEW_WORDS.test(words));
}

const isProfile = ({ link }: Pick<LinkInItem, 'link'>) => PROFILE.test(link.getAttribute('href') ?? '');

function linksIn(item: Element): Element[] {
  const around = item.closest('a[href]');
  return around ? [around] : [...item.querySelectorAll('a[href]')].slice(0, MAX_LINKS_PER_ITEM);
}

function slotKeyOf(link: Element, item: Element): string {
  if (link.contains(item)) return '';
  const top = selfAndAncestors(link, item).at(-1);
  const cell = top instanceof HTMLTableCellElement ? top.cellIndex : '';
  const content = isHeadingLink({ link }) ? 'heading' : textOf(link) ? 'words' : 'picture';
  const name = (element: Element | null) => element?.classList[0]?.replace(/\d+/g, '') ?? '';
  const parent = link.parentElement === item ? null : link.parentElement;
  return content === 'heading' ? content : `${cell} ${content} ${parent?.localName}.${name(parent)} ${name(link)}`;
}

const segmentsOf = (url: string) => {
  const { pathname, hash } = new URL(url);
  return `${pathname}/${/^#[/!]/.test(hash) ? hash.replace(/^#!?/, '') : ''}`.split('/').filter(Boolean);
};

/**
 * True if the addresses share a word that may be a command: a suspicious one such as "done", or an unknown one on a
 * page where the person is signed in.
 */
function mayChangeItem(links: LinkInItem[]): boolean {
  const suspected = links.map(({ url }) => suspectedActionOfAddress(url)?.ifRepeated);
  if (
    links.length > 1 &&
    suspected.every((words) => words && words !== 'token' && words === suspected[0]) &&
    !links.every(isHeadingLink)
  )
    return true;
  const endings = links.map(({ url }) => /^\d+\/([a-z_-]{4,})$/.exec(segmentsOf(url).slice(-2).join('/'))?.[1]);
  const isOneOfFew = countDistinct(endings) <= Math.min(2, links.length / 2);
  const isUnknown = isOneOfFew && endings.every((word) => word && !NEUTRAL.test(word) && !SUBPAGE.test(word));
  return isUnknown && !links.every(isHeadingLink) && looksSignedIn((links[0] as LinkInItem).link.ownerDocument);
}

const isBelowList = (url: string, list: string) => {
  const folder = segmentsOf(list).join('/');
  return !!folder && new URL(url).origin === new URL(list).origin && segmentsOf(url).slice(0, -1).join('/') === folder;
};

/**
 * True if the address has only the list's own words and the item's number or name, so that it cannot hold a command.
 */
function onlyIdentifies({ item, link, url }: LinkInItem, list: string): boolean {
  if (normaliseAddress(url) === normaliseAddress(list)) return !!new URL(url).hash;
  const partsIn = (address: string) => splitWords(`${segmentsOf(address).join(' ')} ${new URL(address).search}`);
  const [known, own] = [segmentsOf(list).flatMap(splitWords), partsIn(normaliseAddress(url))];
  const label = splitWords(labelOfControl(link));
  const outside = contentPartsOf(item, 20).filter((part) => !part.closest('a[href]'));
  const title = maxBy(outside, (part) => (part === itemTitleOf(item) ? Infinity : -outside.indexOf(part)));
  const name = splitWords(title ? textOf(title) : '').filter((word) => !label.includes(word));
  const isId = (word = '') => /^(\d+|(?=.*\d)[\da-f]{4,})$/.test(word) || name.includes(word);
  const isKnown = (word: string) => known.some((each) => each === word || `${word}s` === each || `${word}en` === each);
  // A word that is also in the link's label is probably its command, unless it is a word such as "view".
  const isNeutral = (word: string) => NEUTRAL.test(word) && (!label.includes(word) || VIEW_WORDS.test(word));
  // The address must end with the id, because even a neutral word such as "post" is a verb after it.
  const last = own.findLast((word) => !/^(html?|php|aspx?|jsp|index|view|show|info|details?)$/.test(word));
  return isId(last) && own.every((word) => isId(word) || isKnown(word) || isNeutral(word));
}

/** Scores a link as the item's detail link. `uses` holds all the list's links with the same address. */
function scoreOf({ item, link, url }: LinkInItem, uses: LinkInItem[]): number {
  const { itemLink } = WEIGHT;
  const title = itemTitleOf(item);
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

import { anchorOf } from '../extract/link';
import { textOf } from '../extract/text';
import { kindOf } from '../select/kinds';
import { remembered } from '../select/memory';
import { best, lineage } from '../select/tree';
import { wordsOf } from '../select/write/names';
import { hasOwnText, partsOf } from './shapes';
import { WEIGHT } from './weights';

const TITLE_WORDS = /\b(title|name|heading|headline|subject)\b/;
const OTHER_NAMES = /\b(company|brand|author|user|seller|vendor|category|sub)\b|subtitle/;
/** Opening such a link would do something. */
const ACTION = /\b(add-?to-?(cart|basket|wishlist)|cart\/add|newreply|logout|vote\?)/i;
const PROFILE = /\b(members?|users?|profile|author)\b|[/?&](u|uid)[/=]/i;

/** How much a part of an item looks like its title. */
export function titleScore(part: Element, item: Element): number {
  const { title } = WEIGHT;
  const text = textOf(part);
  const line = [...lineage(part, item).slice(0, 3)];
  const words = line.flatMap(wordsOf);
  const heading = lineage(part, item.parentElement).find((each) => /^h[1-6]$/.test(each.localName));
  return (
    (heading ? title.heading - Number(heading.localName[1]) / 10 : 0) +
    (words.some((each) => TITLE_WORDS.test(each)) ? title.named : 0) -
    (words.some((each) => OTHER_NAMES.test(each)) ? title.named : 0) +
    (part.closest('a') ? title.link : 0) +
    (kindOf(text) === 'words' && !/^(https?:|www\.)|^\P{L}*$/u.test(text) ? 0 : title.notWords) +
    (text.length > 200 ? title.tooLong : (title.length * Math.min(text.length, 40)) / 40)
  );
}

export const titleOf = remembered((item: Element): Element | undefined => {
  return best(partsOf(item).filter(hasOwnText), (part) => titleScore(part, item));
});

/** The link that opens an item. Its first link may be the company's or the category's. */
export function titleLinkOf(item: Element, items: Element[]): Element | undefined {
  const { itemLink } = WEIGHT;
  const around = item.closest('a[href]');
  const links = around ? [around] : [...item.querySelectorAll('a[href]')];
  const addressOf = (link: Element | null | undefined) => link?.getAttribute('href') ?? '';
  const title = titleOf(item);
  const titled = addressOf(title && anchorOf(title));
  const id = /\d{3,}/.exec(item.id)?.[0];
  const others = items.slice(0, 50).filter((each) => each !== item);
  const elsewhere = new Set(others.flatMap((each) => Array.from(each.querySelectorAll('a[href]'), addressOf)));
  return best(
    links.filter(
      (link) =>
        !/^(#|javascript:|mailto:|tel:)/i.test(addressOf(link).replace(/^#[/!]/, '/')) && !ACTION.test(addressOf(link)),
    ),
    (link) =>
      (title && (link.contains(title) || title.contains(link)) ? itemLink.onTitle : 0) +
      (addressOf(link) === titled ? itemLink.sameAsTitle : 0) +
      Math.min(itemLink.repeated, links.filter((each) => addressOf(each) === addressOf(link)).length) +
      (id && addressOf(link).includes(id) ? itemLink.ownId : 0) +
      (PROFILE.test(addressOf(link)) ? itemLink.profile : 0) +
      (link.querySelector('img') ? itemLink.picture : 0) +
      Math.min(textOf(link).length, 40) / 40 +
      (elsewhere.has(addressOf(link)) ? itemLink.shared : 0),
  );
}

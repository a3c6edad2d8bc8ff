import { anchorOf } from '../extract/link';
import { textOf } from '../extract/text';
import { kindOf } from '../select/kinds';
import { best, lineage } from '../select/tree';
import { wordsOf } from '../select/write/names';
import { hasOwnText, partsOf } from './shapes';

const TITLE_WORDS = /\b(title|name|heading|headline|subject)\b/;
const OTHER_NAMES = /\b(company|brand|author|user|seller|vendor|category|sub)\b|subtitle/;

/** How much a part of an item looks like its title. */
export function titleScore(part: Element, item: Element): number {
  const text = textOf(part);
  const line = [...lineage(part, item).slice(0, 3)];
  const words = line.flatMap(wordsOf);
  const heading = lineage(part, item.parentElement).find((each) => /^h[1-6]$/.test(each.localName));
  return (
    (heading ? 4.2 - Number(heading.localName[1]) / 10 : 0) +
    (words.some((each) => TITLE_WORDS.test(each)) ? 3 : 0) -
    (words.some((each) => OTHER_NAMES.test(each)) ? 3 : 0) +
    (part.closest('a') ? 2 : 0) +
    (kindOf(text) === 'words' ? 0 : -4) +
    (text.length > 200 ? -1 : Math.min(text.length, 40) / 20)
  );
}

export function titleOf(item: Element): Element | undefined {
  return best(partsOf(item).filter(hasOwnText), (part) => titleScore(part, item));
}

/** The link that opens an item. Its first link may be the company's or the category's. */
export function titleLinkOf(item: Element, items: Element[]): Element | undefined {
  const around = item.closest('a[href]');
  const links = around ? [around] : [...item.querySelectorAll('a[href]')];
  const addressOf = (link: Element | null | undefined) => link?.getAttribute('href') ?? '';
  const title = titleOf(item);
  const titled = addressOf(title && anchorOf(title));
  const others = items.slice(0, 50).filter((each) => each !== item);
  const elsewhere = new Set(others.flatMap((each) => Array.from(each.querySelectorAll('a[href]'), addressOf)));
  return best(
    links.filter((link) => !/^(#|javascript:|mailto:|tel:)/i.test(addressOf(link).replace(/^#[/!]/, '/'))),
    (link) =>
      (title && (link.contains(title) || title.contains(link)) ? 4 : 0) +
      (addressOf(link) === titled ? 2 : 0) +
      Math.min(2, links.filter((each) => addressOf(each) === addressOf(link)).length) +
      (link.querySelector('img') ? 0.5 : 0) +
      Math.min(textOf(link).length, 40) / 40 -
      (elsewhere.has(addressOf(link)) ? 5 : 0),
  );
}

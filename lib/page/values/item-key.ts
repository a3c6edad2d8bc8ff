import { hash } from '../../core/base/hash';

/** Returns a hash of an item's text and links, by which it is known whatever columns are picked. */
export function itemKeyOf(item: Element): number {
  const links = Array.from(item.querySelectorAll('a[href]'), (link) => link.getAttribute('href'));
  return hash(`${item.textContent?.replace(/\s+/g, '')} ${links}`);
}

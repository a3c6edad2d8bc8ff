import { resolveUrl } from '../dom/link';

const SRCSETS = ['data-srcset', 'data-lazy-srcset', 'data-bgset', 'srcset'];
const LAZY = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-bg', 'data-background-image'];
const PICTURES = `img, picture, video[poster], [style*="url("], ${[...LAZY, 'data-bgset'].map((name) => `[${name}]`).join()}`;
const PLACEHOLDER = /^(data:|about:|blob:)|(^|\/)(blank|spacer|pixel|transparent|1x1)\.(gif|png|svg)(\?|$)/i;

export const isPicture = (element: Element) => element.matches(PICTURES);

/** The address of the picture that an element is or holds, in the largest size that the page offers. */
export function imageUrlOf(node: Node, base: string): string | null {
  if (!(node instanceof Element)) return resolveUrl(node.textContent, base);
  const addresses = [node, ...node.querySelectorAll(PICTURES)].flatMap(addressesOf);
  return resolveUrl(
    addresses.find((address) => address && !PLACEHOLDER.test(address.trim()) && !/\{\w+\}/.test(address)),
    base,
  );
}

/** The `src` as it is, unless it only stands in for a picture that is yet to load. */
export function imageSrcOf(element: Element, base: string): string | null {
  const src = element.getAttribute('src')?.trim();
  return (!src || PLACEHOLDER.test(src) ? imageUrlOf(element, base) : null) ?? resolveUrl(src, base);
}

/** Whether there is a picture to take, wherever the page is. */
export const hasImageUrl = (element: Element) => !!imageUrlOf(element, 'http://localhost/');

function addressesOf(element: Element): (string | null | undefined)[] {
  if (element.parentElement?.closest('noscript')) return [];
  const sources =
    element.parentElement?.localName === 'picture' ? element.parentElement.querySelectorAll('source') : [];
  const largest = (each: Element) => SRCSETS.map((name) => largestIn(each.getAttribute(name) ?? ''));
  return [
    ...largest(element),
    ...LAZY.map((name) => element.getAttribute(name)).map((value) => value && (urlIn(value) ?? value)),
    element.getAttribute(element.localName === 'video' ? 'poster' : element.localName === 'meta' ? 'content' : 'src'),
    ...[...sources].flatMap(largest),
    urlIn(element.getAttribute('style') ?? ''),
  ];
}

function urlIn(css: string): string | undefined {
  const [, double, single, bare] = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))/i.exec(css) ?? [];
  return double ?? single ?? bare;
}

/** An address may itself hold commas, so a srcset cannot be split at them. */
function largestIn(srcset: string): string | undefined {
  let best: { address?: string; size: number } = { size: 0 };
  for (const [, address, descriptor] of srcset.matchAll(/([^\s,]\S*?)(?:,+(?=\s|$)|\s+([^,]*)|$)/g)) {
    const size = Number.parseFloat(descriptor ?? '') || 1;
    if (size > best.size) best = { address, size };
  }
  return best.address;
}

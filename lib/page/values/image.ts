import { resolveUrl } from '../dom/link';

const SRCSETS = ['data-srcset', 'data-lazy-srcset', 'data-bgset', 'srcset'];
const LAZY = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-bg', 'data-background-image'];
const PICTURES = `img, picture, video[poster], [style*="url("], ${[...LAZY, 'data-bgset'].map((name) => `[${name}]`).join()}`;
const PLACEHOLDER = /^(data:|about:|blob:)|(^|\/)(blank|spacer|pixel|transparent|1x1)\.(gif|png|svg)(\?|$)/i;

export const isPicture = (element: Element) => element.matches(PICTURES);

/** Returns the address of the picture that a node is or contains, in the largest size that the page offers. */
export function imageUrlOf(node: Node, base: string): string | null {
  if (!(node instanceof Element)) return resolveUrl(node.textContent, base);
  const addresses = [node, ...node.querySelectorAll(PICTURES)].flatMap(addressesOf);
  return resolveUrl(
    addresses.find((address) => address && !PLACEHOLDER.test(address.trim()) && !/\{\w+\}/.test(address)),
    base,
    node,
  );
}

/** Returns the `src`, unless it is a placeholder for a lazily loaded picture. */
export function imageSrcOf(element: Element, base: string): string | null {
  const src = element.getAttribute('src')?.trim();
  return (!src || PLACEHOLDER.test(src) ? imageUrlOf(element, base) : null) ?? resolveUrl(src, base, element);
}

/** True if the element has a picture's address, whatever the page's own address is. */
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

/** Returns the largest candidate in a srcset. An address may contain commas, so the list cannot simply be split. */
function largestIn(srcset: string): string | undefined {
  let best: { address?: string; size: number } = { size: 0 };
  for (const [, address, descriptor] of srcset.matchAll(/([^\s,]\S*?)(?:,+(?=\s|$)|\s+([^,]*)|$)/g)) {
    const size = Number.parseFloat(descriptor ?? '') || 1;
    if (size > best.size) best = { address, size };
  }
  return best.address;
}

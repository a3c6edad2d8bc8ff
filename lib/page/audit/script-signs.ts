import type { ReadEnd } from '../../core/model/reader';

const SCRIPTS = 'script:is(:not([type]), [type=""], [type=module], [type*=javascript])';
/** These attributes ask a library to load an element's content when it comes into view. */
const LOADS_IN_VIEW =
  '[hx-trigger*=revealed], [hx-trigger*=intersect], [src][loading=lazy]:not(img, iframe, video, audio)';
const WATCHES_SCROLLING = /IntersectionObserver|onscroll|["']scroll["']|\.scroll\(/;
const REQUESTS = /\bfetch\(|XMLHttpRequest|\.ajax\(|\$\.(get|post)|\baxios\b/;

/** Tells from a page's markup how likely its scripts are to add to it on scrolling. */
export function scriptSignsIn(document: Document): ReadEnd['scripts'] {
  const scripts = [...document.querySelectorAll(SCRIPTS)];
  if (!scripts.length) return;
  const loads = scripts.some(({ textContent }) => WATCHES_SCROLLING.test(textContent) && REQUESTS.test(textContent));
  return loads || document.querySelector(LOADS_IN_VIEW) ? 'load-on-scroll' : 'some';
}

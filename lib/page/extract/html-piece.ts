import type { ScopeValues } from '../../core/model/values';
import type { PageType } from '../../core/recipe/schema';
import { extract } from './extract';

/** Returns the start tags of the elements into which a script has put this piece of HTML, if the page has it. */
export function ancestorsOfPiece(html: string, shown: Document): string | undefined {
  const template = shown.createElement('template');
  template.innerHTML = html;
  const first = template.content.querySelector(':not(style, script, link, meta)');
  const text = first?.textContent?.trim();
  const placed =
    first && text && [...shown.getElementsByTagName(first.localName)].find((each) => each.textContent?.trim() === text);
  if (!placed) return;
  let tags = '';
  for (let at = placed.parentElement; at; at = at.parentElement)
    tags = (at.cloneNode() as Element).outerHTML.replace(/<\/[^<]+>$/, '') + tags;
  return tags;
}

/**
 * Reads a piece of HTML with the page type's selectors, and gives the values as JSON. The piece has no style sheets
 * here, so the JSON also names its kinds of element: a page with a new kind, which may be hidden, is then shown first.
 */
export function pieceAsJson(html: string, ancestors: string, page: PageType, url: string): string {
  const piece = new DOMParser().parseFromString(`<!doctype html>${ancestors}${html}`, 'text/html');
  const recordOf = (values: ScopeValues): object => ({
    ...Object.fromEntries(
      [...values.fields, ...values.links.map((links) => links.map((link) => link.url))].map((value, i) => [
        `column${i}`,
        value,
      ]),
    ),
    ...Object.fromEntries(values.lists.map((items, i) => [`list${i}`, items.map(recordOf)])),
  });
  const kinds = Array.from(piece.body.querySelectorAll('*'), (element) => [
    `${element.localName} ${element.getAttribute('class')} ${element.getAttributeNames()}`.replace(/\d+/g, '0'),
    true,
  ]);
  const values = extract(piece, page, url);
  return JSON.stringify({
    ...recordOf(values),
    next: values.next,
    count: values.total,
    kinds: Object.fromEntries(kinds),
  });
}

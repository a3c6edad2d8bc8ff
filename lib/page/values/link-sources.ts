import { linkUrlOf, resolveUrl } from '../dom/link';

/** A text counts as an address only if it has a scheme, a slash, a query or a page's file extension. */
const ADDRESS = /^(https?:\/\/|\.{0,2}\/|\?\w)\S*$|^[\w-]+(\/\S*|\.(html?|php|aspx?|jsp)(\?\S*)?)$/i;

const firstAddress = (texts: string[], base: string, element?: Element) =>
  resolveUrl(
    texts.map((text) => text.trim()).find((text) => ADDRESS.test(text)),
    base,
    element,
  );

const valuesOf = (element: Element, names: RegExp) =>
  Array.from(element.attributes).flatMap(({ name, value }) => (names.test(name) ? value : []));

function urlInScript(element: Element, base: string): string | null {
  const code = valuesOf(element, /^(on\w+|href)$/).join(';');
  // An address that is concatenated from pieces is skipped, because only running the script would give it.
  const quoted = Array.from(code.matchAll(/(\+\s*)?(['"`])(.*?)\2(\s*\+)?/g), ([, before, , text = '', after]) =>
    before || after ? '' : text.replaceAll('\\/', '/'),
  );
  return firstAddress(quoted, base, element);
}

const urlInAttributes = (element: Element, base: string) =>
  firstAddress(
    [...valuesOf(element, /href|url|link/), ...valuesOf(element, /^(?!class$|style$|src|type$)/)],
    base,
    element,
  );

/** The ways to find an address outside a link's `href`. None of them runs a script. */
export const LINK_SOURCES: Record<string, (element: Element, base: string) => string | null> = {
  'link:text': (element, base) => {
    const text = element.textContent?.trim() ?? '';
    return firstAddress([text.replace(/^www\./, 'https://www.'), ...(text.match(/https?:\/\/\S+/) ?? [])], base);
  },
  'link:attribute': urlInAttributes,
  'link:script': urlInScript,
  'link:any': (element, base) =>
    linkUrlOf(element, base) ?? urlInScript(element, base) ?? urlInAttributes(element, base),
};

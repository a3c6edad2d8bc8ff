import { linkUrlOf, resolveUrl } from '../dom/link';

/** Without a scheme, a slash or a page's ending, a word is no address. */
const ADDRESS = /^(https?:\/\/|\.{0,2}\/|\?\w)\S*$|^[\w-]+(\/\S*|\.(html?|php|aspx?|jsp)(\?\S*)?)$/i;

const firstAddress = (texts: string[], base: string) =>
  resolveUrl(
    texts.map((text) => text.trim()).find((text) => ADDRESS.test(text)),
    base,
  );

const valuesOf = (element: Element, names: RegExp) =>
  Array.from(element.attributes).flatMap(({ name, value }) => (names.test(name) ? value : []));

function urlInScript(element: Element, base: string): string | null {
  const code = valuesOf(element, /^(on\w+|href)$/).join(';');
  // An address that is put together from pieces cannot be had without running the script.
  const quoted = Array.from(code.matchAll(/(\+\s*)?(['"`])(.*?)\2(\s*\+)?/g), ([, before, , text = '', after]) =>
    before || after ? '' : text.replaceAll('\\/', '/'),
  );
  return firstAddress(quoted, base);
}

const urlInAttributes = (element: Element, base: string) =>
  firstAddress([...valuesOf(element, /href|url|link/), ...valuesOf(element, /^(?!class$|style$|src|type$)/)], base);

/** Where an address can be, other than in a link's `href`. No script is run. */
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

import { unclobbered } from './dom-clobbering';

type QueryEncoder = (query: string) => string;

const encoders = new WeakMap<Document, QueryEncoder>();

/** A parsed or copied document is always UTF-8, so it needs the encoder of the page that it stands for. */
export function setQueryEncoder(document: Document, encode: QueryEncoder): void {
  encoders.set(document, encode);
}

/** Returns a function that escapes a query in the page's encoding. A link does that, while `URL` knows only UTF-8. */
export function queryEncoderOf(page: Document): QueryEncoder {
  const encodeByLink: QueryEncoder = (query) => {
    const link = unclobbered(page).createElementNS('http://www.w3.org/1999/xhtml', 'a') as HTMLAnchorElement;
    link.href = `http://page.invalid/?${query}#`;
    return link.href.slice(link.href.indexOf('?') + 1, -1);
  };
  return encoders.get(page) ?? encodeByLink;
}

/** Escapes a web address's query in the encoding of the node's page. */
export function withEncodedQuery(address: string, node: Node): string {
  const [, head, query, fragment] = /^([^?#]*\?)([^#]*)(.*)/s.exec(address) ?? [];
  if (!query || !/\P{ASCII}/u.test(query) || /^(?!https?:)[a-z]+:/i.test(address)) return address;
  const encode = queryEncoderOf(unclobbered(node).ownerDocument ?? (node as Document));
  return head + encode(query.replace(/[\t\n\r]/g, '')) + fragment;
}

import { parse } from 'tldts';
import { isLocalAddress } from './sites';

const SURROUNDING_NOISE = /^(?:[-*•]\s+|\d+[.)]\s+)?[\s<"'“‘]*|[\s>"'”’,;]*$|[\u200B-\u200D\uFEFF]/g;
const MARKDOWN_OR_FORMULA_LINK = /^(?:\[[^\]]*\]\((.+)\)|=HYPERLINK\("([^"]+)".*)$/i;
const HOST = /^(?:\/\/)?([\p{L}\d.[\]-]+)(:\d+)?(?=[/?#]|$)/u;
/** These top-level domains are more often file extensions. */
const FILE_ENDING = /^[^./]+\.(zip|mov|md|py|sh|ps|ai)$/i;

/** Parses an address as people type or save it, and adds its scheme. `httpHosts` are the hosts known to use http. */
export function parseTypedAddress(cell: string, httpHosts?: ReadonlySet<string>): string | undefined {
  const trimmed = cell.length < 10_000 ? cell.replace(SURROUNDING_NOISE, '') : '';
  const [, linked, formula] = MARKDOWN_OR_FORMULA_LINK.exec(trimmed) ?? [];
  const text = linked ?? formula ?? trimmed;
  if (/\s(https?:\/\/|www\.)|\n|\s\s/i.test(text)) return;
  if (/^https?:\/\/[^\s/]+(?:[/?#]|$)/i.test(text)) return text.replaceAll(' ', '%20');
  const [whole, host = '', port] = HOST.exec(text) ?? [];
  const { isIcann, domain, publicSuffix } = parse(host.replace(/\[[^\]]*\]/g, '1'));
  // Four numbers alone may be a version.
  const isIp = /^(\d{1,3}\.){3}\d{1,3}$/.test(host) && host !== text;
  const isSite =
    isIp || (host === 'localhost' && !!port) || (!!domain && (isIcann || /^(test|example)$/.test(publicSuffix ?? '')));
  // "Ana.Li" is a person.
  if (!whole || !isSite || FILE_ENDING.test(text) || (whole === text && /^\p{Lu}\p{Ll}*\.\p{Lu}\p{Ll}+$/u.test(text)))
    return;
  const rest = text.replace(/^\/\//, '').replaceAll(' ', '%20');
  const usesHttp =
    httpHosts?.has(host.toLowerCase() + (port ?? '')) ||
    (URL.canParse(`http://${host}`) && isLocalAddress(`http://${host}`));
  return `${usesHttp ? 'http' : 'https'}://${rest}`;
}

/** Returns the hosts that these addresses reach without https. */
export function httpOnlyHosts(addresses: string[]): Set<string> {
  return new Set(addresses.flatMap((address) => /^\s*http:\/\/([^/?#\s]+)/i.exec(address)?.[1]?.toLowerCase() ?? []));
}

/** True if the cell looks like an attempt at an address, and so is not a heading. */
export const resemblesAddress = (cell: string) => /^\S*(:\/|www\.|\w\.\w{2,}\/)|^\/\w/i.test(cell);

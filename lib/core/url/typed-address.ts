import { parse } from 'tldts';
import { isLocalAddress } from './sites';

const AROUND = /^(?:[-*•]\s+|\d+[.)]\s+)?[\s<"'“‘]*|[\s>"'”’,;]*$|[\u200B-\u200D\uFEFF]/g;
const WRAPPED = /^(?:\[[^\]]*\]\((.+)\)|=HYPERLINK\("([^"]+)".*)$/i;
const HOST = /^(?:\/\/)?([\p{L}\d.[\]-]+)(:\d+)?(?=[/?#]|$)/u;
/** Countries whose ending is more often a file's. */
const FILE_ENDING = /^[^./]+\.(zip|mov|md|py|sh|ps|ai)$/i;

/** An address as people type or save it, with its scheme. `plain` are the hosts known to use http. */
export function parseTypedAddress(cell: string, plain?: ReadonlySet<string>): string | undefined {
  const trimmed = cell.length < 10_000 ? cell.replace(AROUND, '') : '';
  const [, linked, formula] = WRAPPED.exec(trimmed) ?? [];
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
    plain?.has(host.toLowerCase() + (port ?? '')) ||
    (URL.canParse(`http://${host}`) && isLocalAddress(`http://${host}`));
  return `${usesHttp ? 'http' : 'https'}://${rest}`;
}

/** The hosts that these addresses reach without https. */
export function httpOnlyHosts(addresses: string[]): Set<string> {
  return new Set(addresses.flatMap((address) => /^\s*http:\/\/([^/?#\s]+)/i.exec(address)?.[1]?.toLowerCase() ?? []));
}

/** It was meant as an address, so it is no title. */
export const resemblesAddress = (cell: string) => /^\S*(:\/|www\.|\w\.\w{2,}\/)|^\/\w/i.test(cell);

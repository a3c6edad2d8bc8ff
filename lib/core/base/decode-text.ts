import sniffEncoding from 'html-encoding-sniffer';

/** Decodes bytes by the HTML standard's rules: a byte-order mark, then the given charset, then a meta tag. */
export function decodeText(bytes: Uint8Array, { charset, fatal }: { charset?: string; fatal?: boolean }): string {
  const encoding = sniffEncoding(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' });
  return new TextDecoder(encoding, { fatal }).decode(bytes);
}

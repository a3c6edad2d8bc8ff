import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';

/**
 * How far into a body its own word on its encoding is looked for. Every body may have a byte-order mark. Data may quote
 * a page's meta tag, which says nothing about the data.
 */
const SNIFFED_BYTES = { html: Infinity, xml: 100, plain: 3 };
const CHUNK_BYTES = 1024;

interface EncodingHints {
  syntax: keyof typeof SNIFFED_BYTES;
  /** The encoding that the recipe names. */
  chosen?: string;
  /** The charset of the Content-Type header. */
  charset?: string;
}

/** Returns the encoding that the HTML standard's sniffing gives, with UTF-8 as the default. */
export function encodingOf(bytes: Uint8Array, { syntax, chosen, charset }: EncodingHints): string {
  const sniffer = new Sniffer({
    maxBytes: SNIFFED_BYTES[syntax],
    userEncoding: chosen,
    transportLayerEncodingLabel: charset,
    defaultEncoding: 'UTF-8',
  });
  // Servers often write a blank line before an XML declaration.
  let at = syntax === 'xml' ? bytes.findIndex((byte) => byte > 0x20 || byte === 0) : 0;
  // The sniffer would go on to the end of a page whose encoding is already certain.
  for (; at < bytes.length; at += CHUNK_BYTES) {
    sniffer.write(bytes.subarray(at, at + CHUNK_BYTES));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  return sniffer.encoding;
}

/** Decodes a file that a person has brought. */
export function decodeText(bytes: Uint8Array, syntax: EncodingHints['syntax'], options?: { fatal: boolean }): string {
  return new TextDecoder(encodingOf(bytes, { syntax }), options).decode(bytes);
}

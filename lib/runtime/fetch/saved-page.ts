import { encodingOf } from '../../core/base/decode-text';
import { isWebAddress } from '../../core/url/address';
import { setStyleSource } from '../../page/dom/computed-style';
import { isNestedTooDeep, TOO_DEEP } from '../../page/dom/nesting';
import { PageStyles } from '../../page/parse/page-styles';
import { parsePage } from '../../page/parse/parse-page';
import { readResponseBody } from '../../page/parse/response-body';
import { StyleSheetCache } from '../../page/parse/style-sheets';

const SAVED_FROM = /<!--\s*saved from url=\(\d+\)(\S+?)\s*-->/i;
const ARCHIVE = /^(From: <Saved by|MIME-Version:)/i;

/** Parses a saved page without loading anything. `givenUrl` overrides the address that the file names. */
export async function openSavedPage(file: Blob, givenUrl?: string): Promise<{ document: Document; url: string }> {
  const bytes = await readResponseBody(new Response(file), 'page');
  if ('reason' in bytes) throw new Error(`${bytes.message}.`);
  const encoding = encodingOf(bytes, { syntax: 'html' });
  const html = new TextDecoder(encoding).decode(bytes);
  if (!html.trim()) throw new Error('The file is empty.');
  if (ARCHIVE.test(html)) throw new Error('It is a “single file” archive. Save the page as “Webpage, Complete”.');
  const url = givenUrl ?? SAVED_FROM.exec(html)?.[1];
  if (!url || !isWebAddress(url))
    throw new Error('It does not say which web address it was saved from. Give that with --url.');
  if (isNestedTooDeep(html)) throw new Error(`${TOO_DEEP.message}.`);
  const document = parsePage(html, encoding);
  setStyleSource(document, new PageStyles(document, url, new StyleSheetCache()));
  return { document, url };
}

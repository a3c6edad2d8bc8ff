import { savedName } from '../../core/base/saved-file-names';
import { SourceFault } from '../../core/base/source-fault';
import { messageOf } from '../../core/base/words';
import { valuesIn } from '../../core/model/content';
import type { PageRequest, ReadRequest } from '../../core/model/read-request';
import type { Fetched } from '../../core/model/reader';
import { type Problem, unreadable } from '../../core/model/reader';
import type { PageValues } from '../../core/model/values';
import { type Format, formatOf, readsData } from '../../core/recipe/format';
import { isNestedTooDeep, TOO_DEEP } from '../../page/dom/nesting';
import { extractContent } from '../../page/extract/extract';
import { isRobotsFile, listingIn, listingInRobots } from '../../page/formats/sitemap';
import { formatIn, formatOfAnswer, openData } from '../../page/formats/source';
import { notAPage } from '../../page/parse/body';
import { detectedIn } from '../../page/parse/detected';
import { parsePage } from '../../page/parse/parse-page';
import { wallOf } from '../../page/parse/walls';
import { remember } from '../../page/repair/remember';
import type { Download, Request } from './download';

export function expectedOf(request: ReadRequest): Request['expects'] {
  if (request.kind === 'page') return request.include?.detected ? 'any' : formatOf(request.page);
  return request.kind === 'sitemap' && isRobotsFile(request.url) ? 'text' : request.kind;
}

/** What a download holds for a visit. Its text stays here. */
export function readAnswer(answer: Download, request: ReadRequest): Fetched {
  try {
    return contentOf(answer, request);
  } catch (error) {
    const problem: Problem =
      error instanceof SourceFault ? { reason: 'source', message: error.message } : unreadable(messageOf(error));
    return { finalUrl: answer.finalUrl, status: answer.status, problem };
  }
}

function contentOf(answer: Download, request: ReadRequest): Fetched {
  const { text, mime = '', robotsTag, linked, file, ...end } = answer;
  const { kind, url } = request;
  if (file && kind === 'file') {
    const name = savedName(request.fileNo, end.finalUrl, mime, file.disposition);
    return { ...end, file: { url: URL.createObjectURL(file.blob), name } };
  }
  // A site without a robots.txt may have a sitemap all the same.
  if (kind === 'sitemap' && isRobotsFile(url) && end.status && end.status < 500 && end.status !== 429)
    return { finalUrl: url, content: { kind, listing: listingInRobots(text ?? '', end.finalUrl) } };
  if (text === undefined || kind === 'text') return end.problem ? end : { ...end, text };
  const body = { ...answer, text };
  return { ...end, ...(kind === 'page' ? readPage(body, request) : readResource(body, request)) };
}

type Body = Download & { text: string };

/** A login form or a challenge may stand in place of anything, so an answer that is HTML is always parsed. */
function parseIfPage({ text, problem, robotsTag }: Body, isPage: boolean): { document?: Document; problem?: Problem } {
  if (!isPage) return {};
  if (isNestedTooDeep(text)) return { problem: problem ?? TOO_DEEP };
  return { document: withRobotsTag(parsePage(text), robotsTag) };
}

function readResource(body: Body, { kind, url }: ReadRequest): Partial<Fetched> {
  const { text, mime = '', finalUrl } = body;
  const { document, problem: unparsed } = parseIfPage(body, kind === 'file' || formatIn(text, mime) === 'html');
  const problem = unparsed ?? (document && wallOf(document, undefined, url, finalUrl)) ?? body.problem;
  if (problem) return { problem };
  if (kind === 'file') throw new SourceFault('Not a file but a web page');
  return { content: { kind: 'sitemap', listing: listingIn(text, finalUrl) } };
}

function readPage(body: Body, { url, page, visit, include = {} }: PageRequest): Partial<Fetched> {
  const { text, mime = '', finalUrl, problem, linked } = body;
  const found = formatIn(text, mime);
  const isXml = found === 'xml' && /(\/|(rss|atom|rdf)\+)xml$/.test(mime);
  if (visit?.viaBackLink && isXml && !page.format) return { problem: problem ?? notAPage('a feed or other XML') };
  const format: Format = include.detected
    ? formatOfAnswer(text, mime)
    : (page.format ?? (isXml && formatOf(page) === 'html' ? 'xml' : formatOf(page)));
  const { document, problem: unparsed } = parseIfPage(body, format === 'html' || found === 'html');
  const wall = (values?: PageValues) => document && wallOf(document, values, url, finalUrl);
  const early = unparsed ?? (problem || format !== 'html' ? wall() : undefined) ?? problem;
  if (early) return { problem: early };

  const source = format === 'html' ? (document as Document) : openData(text, format);
  const detected = include.detected ? detectedIn(source, format, finalUrl, linked) : undefined;
  const content = extractContent(source, page, finalUrl, { linked });
  const late = wall(detected?.page.lists ? detected.values : valuesIn(content));
  const memory =
    include.memory && format === 'html' && !readsData(page) ? remember(source as Document, page, finalUrl) : undefined;
  return late ? { problem: late } : { content, detected, memory, markup: include.markup ? text : undefined };
}

/** The header says what the meta tag would, unless it is meant for another crawler. */
function withRobotsTag(document: Document, header?: string): Document {
  if (!header || /^\s*(?!gleaner|max-|unavailable)[\w-]+\s*:/i.test(header)) return document;
  const content = header.replace(/^\s*gleaner\s*:/i, '');
  document.head?.append(Object.assign(document.createElement('meta'), { name: 'robots', content }));
  return document;
}

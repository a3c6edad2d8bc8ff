import { savedName } from '../../core/base/saved-file-names';
import { SourceFault } from '../../core/base/source-fault';
import { messageOf } from '../../core/base/words';
import type { Fetched, ReadRequest } from '../../core/model/reader';
import { type Problem, unreadable } from '../../core/model/reader';
import { NO_VALUES, type PageValues } from '../../core/model/values';
import { type Format, formatOf, readsData } from '../../core/recipe/format';
import type { PageType } from '../../core/recipe/schema';
import { isNestedTooDeep, TOO_DEEP } from '../../page/dom/nesting';
import { extract } from '../../page/extract/extract';
import { isRobotsFile, listingIn, listingInRobots } from '../../page/formats/sitemap';
import { formatIn, formatOfAnswer, openData } from '../../page/formats/source';
import { notAPage } from '../../page/parse/body';
import { detectedIn } from '../../page/parse/detected';
import { parsePage } from '../../page/parse/parse-page';
import { wallOf } from '../../page/parse/walls';
import { remember } from '../../page/repair/remember';
import type { Download, Request } from './download';

/** Without a page type, the answer comes back as text. */
export type Asked = Pick<ReadRequest, 'url'> &
  Partial<Pick<ReadRequest, 'page' | 'detect' | 'isSitemap' | 'fileNo' | 'wandered' | 'remember' | 'copy'>>;

export function expectedOf({ url, page, detect, isSitemap, fileNo }: Asked): Request['expects'] {
  if (fileNo) return 'file';
  if (isSitemap) return isRobotsFile(url) ? 'text' : 'sitemap';
  return !page ? 'text' : detect ? 'any' : formatOf(page);
}

/** What a download holds for a visit. Its text stays here. */
export function readAnswer(answer: Download, asked: Asked): Fetched {
  try {
    return contentOf(answer, asked);
  } catch (error) {
    const problem: Problem =
      error instanceof SourceFault ? { reason: 'source', message: error.message } : unreadable(messageOf(error));
    return { finalUrl: answer.finalUrl, status: answer.status, problem };
  }
}

function contentOf(answer: Download, asked: Asked): Fetched {
  const { text, mime = '', robotsTag, linked, file, ...end } = answer;
  const { page, url, isSitemap, fileNo = 0 } = asked;
  if (file)
    return {
      ...end,
      file: { url: URL.createObjectURL(file.blob), name: savedName(fileNo, end.finalUrl, mime, file.disposition) },
    };
  // A site without a robots.txt may have a sitemap all the same.
  if (isSitemap && isRobotsFile(url) && end.status && end.status < 500 && end.status !== 429)
    return { finalUrl: url, values: { ...NO_VALUES, listing: listingInRobots(text ?? '', end.finalUrl) } };
  if (text === undefined || !page) return end.problem ? end : { ...end, text };
  return { ...end, ...read({ ...answer, text }, page, asked) };
}

function read(answer: Download & { text: string }, page: PageType, asked: Asked): Partial<Fetched> {
  const { text, mime = '', finalUrl, problem, linked } = answer;
  const found = formatIn(text, mime);
  const isXml = found === 'xml' && /(\/|(rss|atom|rdf)\+)xml$/.test(mime);
  if (asked.wandered && isXml && !page.format) return { problem: problem ?? notAPage('a feed or other XML') };
  const format: Format = asked.detect
    ? formatOfAnswer(text, mime)
    : (page.format ?? (isXml && formatOf(page) === 'html' ? 'xml' : formatOf(page)));
  const wantsPage = format === 'html' && !asked.isSitemap && !asked.fileNo;
  // A login form or a challenge may stand in place of data too.
  const isPage = wantsPage || found === 'html' || !!asked.fileNo;
  if (isPage && isNestedTooDeep(text)) return { problem: problem ?? TOO_DEEP };
  const document = isPage ? withRobotsTag(parsePage(text), answer.robotsTag) : undefined;
  const wall = (values?: PageValues) => document && wallOf(document, values, asked.url, finalUrl);
  const early = (problem || !wantsPage ? wall() : undefined) ?? problem;
  if (early) return { problem: early };
  if (asked.fileNo) throw new SourceFault('Not a file but a web page');
  if (asked.isSitemap) return { values: { ...NO_VALUES, listing: listingIn(text, finalUrl) } };
  const source = format === 'html' ? (document as Document) : openData(text, format);
  const detected = asked.detect ? detectedIn(source, format, finalUrl, linked) : undefined;
  const values = extract(source, page, finalUrl, { linked });
  const late = wall(detected?.page.lists ? detected.values : values);
  const memory =
    asked.remember && format === 'html' && !readsData(page) ? remember(source as Document, page, finalUrl) : undefined;
  return late ? { problem: late } : { values, detected, memory, markup: asked.copy ? text : undefined };
}

/** The header says what the meta tag would, unless it is meant for another crawler. */
function withRobotsTag(document: Document, header?: string): Document {
  if (!header || /^\s*(?!gleaner|max-|unavailable)[\w-]+\s*:/i.test(header)) return document;
  const content = header.replace(/^\s*gleaner\s*:/i, '');
  document.head?.append(Object.assign(document.createElement('meta'), { name: 'robots', content }));
  return document;
}

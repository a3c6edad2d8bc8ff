import { Readability } from '@mozilla/readability';
import { maxBy } from '../../../core/base/collections';
import { withDomCache } from '../../dom/dom-cache';
import { findClobberingControls } from '../../dom/dom-clobbering';
import { textOf } from '../../dom/text';
import { findBoilerplate } from './boilerplate';
import { removeClutter } from './clutter';

/** Below this, Readability takes its result for a failure and lets the menus back in. Its own 500 is a short news item. */
const MIN_ARTICLE_LENGTH = 140;

/** The main text in an element or a whole page: its paragraphs and subheadings, a line each. */
export function extractArticleText(root: Element): string {
  const source = (root.localName === 'html' && root.ownerDocument.body) || root;
  const copy = copyToDocument(source);
  withDomCache(() => removeClutter(copy.body));
  const core = copyDensestBlock(copy);
  let content = runReadability(copy);
  // Readability can throw the text out with a toolbar that shares its wrapper.
  if (core && lengthOf(content) < lengthOf(core.body) / 2) content = runReadability(core);
  if (!content) return '';
  const heading = source.querySelector('h1');
  for (const stray of findBoilerplate(content, heading ? textOf(heading) : '')) stray.remove();
  return textOf(content);
}

/** A copy to take apart. A document without a window loads nothing. */
function copyToDocument(element: Element): Document {
  const page = element.ownerDocument.implementation.createHTMLDocument('');
  const copy = page.importNode(element, true);
  if (copy.localName === 'body') page.body.replaceWith(copy);
  else page.body.append(copy);
  // Readability parses its markup again for a second try, which would arm these controls. They hold no article.
  for (const control of findClobberingControls(page)) for (const name of ['id', 'name']) control.removeAttribute(name);
  return page;
}

/** The element whose own paragraphs say the most. */
function copyDensestBlock(page: Document): Document | undefined {
  const siblings = Map.groupBy(page.querySelectorAll('p'), (paragraph) => paragraph.parentElement as Element);
  const [core] = maxBy(siblings, ([, paragraphs]) => paragraphs.reduce((sum, each) => sum + lengthOf(each), 0)) ?? [];
  return core && copyToDocument(core);
}

function runReadability(page: Document): Element | undefined {
  const options = {
    charThreshold: MIN_ARTICLE_LENGTH,
    disableJSONLD: true,
    serializer: (node: Node) => node as Element,
  };
  return new Readability(page, options).parse()?.content ?? undefined;
}

const lengthOf = (element?: Element) => element?.textContent?.replace(/\s+/g, '').length ?? 0;

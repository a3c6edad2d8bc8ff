import { Readability } from '@mozilla/readability';
import { maxBy } from '../../../core/base/collections';
import { withDomCache } from '../../dom/dom-cache';
import { findClobberingControls } from '../../dom/dom-clobbering';
import { textOf } from '../../dom/text';
import { findBoilerplate } from './boilerplate';
import { removeClutter } from './clutter';
import { showAsStyled } from './show-as-styled';
import { findWholeText, lettersOf } from './text-container';

/**
 * Below this length Readability retries and lets the menus back in. Its default of 500 would reject a short news item.
 */
const MIN_ARTICLE_LENGTH = 140;

/** Returns the main text of an element or a page, with a line for each paragraph and subheading. */
export function extractArticleText(root: Element): string {
  const source = (root.localName === 'html' && root.ownerDocument.body) || root;
  const copy = copyToDocument(source);
  withDomCache(() =>
    showAsStyled(source, source.localName === 'body' ? copy.body : (copy.body.firstElementChild as Element)),
  );
  withDomCache(() => removeClutter(copy.body));
  const densest = copyDensestBlock(copy);
  // Readability takes its document apart.
  const intact = copy.body.cloneNode(true) as Element;
  let content = runReadability(copy);
  // Readability can discard the text together with a toolbar in the same wrapper, so the densest block is tried alone.
  if (densest && lengthOf(content) < lengthOf(densest.body) / 2) content = runReadability(densest);
  content = findWholeText(intact, content) ?? content;
  if (!content) return '';
  const heading = source.querySelector('h1');
  for (const passage of findBoilerplate(content, heading ? textOf(heading) : '')) passage.remove();
  return textOf(content);
}

/** Returns a copy that may be changed. Its document has no window, so it loads no resources. */
function copyToDocument(element: Element): Document {
  const page = element.ownerDocument.implementation.createHTMLDocument('');
  const copy = page.importNode(element, true);
  if (copy.localName === 'body') page.body.replaceWith(copy);
  else page.body.append(copy);
  // Readability reparses its markup for a second try, which would make these controls clobber their forms again.
  for (const control of findClobberingControls(page)) for (const name of ['id', 'name']) control.removeAttribute(name);
  return page;
}

/** Returns a copy of the element whose own paragraphs have the most text. */
function copyDensestBlock(page: Document): Document | undefined {
  const siblings = Map.groupBy(page.querySelectorAll('p'), (paragraph) => paragraph.parentElement as Element);
  const [densest] =
    maxBy(siblings, ([, paragraphs]) => paragraphs.reduce((sum, each) => sum + lengthOf(each), 0)) ?? [];
  return densest && copyToDocument(densest);
}

function runReadability(page: Document): Element | undefined {
  const options = {
    charThreshold: MIN_ARTICLE_LENGTH,
    disableJSONLD: true,
    serializer: (node: Node) => node as Element,
  };
  return new Readability(page, options).parse()?.content ?? undefined;
}

const lengthOf = (element?: Element) => lettersOf(element).length;

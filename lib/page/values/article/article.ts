import { Readability } from '@mozilla/readability';
import { best } from '../../../core/base/collections';
import { whileUnchanged } from '../../dom/memory';
import { hidingControls } from '../../dom/named-elements';
import { textOf } from '../../dom/text';
import { removeClutter } from './clutter';
import { strayPassages } from './passages';

/** Below this, Readability takes its result for a failure and lets the menus back in. Its own 500 is a short news item. */
const SHORTEST_ARTICLE = 140;

/** The main text in an element or a whole page: its paragraphs and subheadings, a line each. */
export function articleOf(root: Element): string {
  const source = (root.localName === 'html' && root.ownerDocument.body) || root;
  const copy = pageOf(source);
  whileUnchanged(() => removeClutter(copy.body));
  const core = coreOf(copy);
  let content = contentOf(copy);
  // Readability can throw the text out with a toolbar that shares its wrapper.
  if (core && lengthOf(content) < lengthOf(core.body) / 2) content = contentOf(core);
  if (!content) return '';
  const heading = source.querySelector('h1');
  for (const stray of strayPassages(content, heading ? textOf(heading) : '')) stray.remove();
  return textOf(content);
}

/** A copy to take apart. A document without a window loads nothing. */
function pageOf(element: Element): Document {
  const page = element.ownerDocument.implementation.createHTMLDocument('');
  const copy = page.importNode(element, true);
  if (copy.localName === 'body') page.body.replaceWith(copy);
  else page.body.append(copy);
  // Readability parses its markup again for a second try, which would arm these controls. They hold no article.
  for (const control of hidingControls(page)) for (const name of ['id', 'name']) control.removeAttribute(name);
  return page;
}

/** The element whose own paragraphs say the most. */
function coreOf(page: Document): Document | undefined {
  const siblings = Map.groupBy(page.querySelectorAll('p'), (paragraph) => paragraph.parentElement as Element);
  const [core] = best(siblings, ([, paragraphs]) => paragraphs.reduce((sum, each) => sum + lengthOf(each), 0)) ?? [];
  return core && pageOf(core);
}

function contentOf(page: Document): Element | undefined {
  const options = { charThreshold: SHORTEST_ARTICLE, disableJSONLD: true, serializer: (node: Node) => node as Element };
  return new Readability(page, options).parse()?.content ?? undefined;
}

const lengthOf = (element?: Element) => element?.textContent?.replace(/\s+/g, '').length ?? 0;

import { isOneOf } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';

const BLOCKS = 'p, li, h1, h2, h3, h4, h5, h6, div, section, header, figure, dt, dd';
const HEADING = /^h\d$/;
const SENTENCE_END = /[.!?…。！？]["'”’»)\]]*$/;

const SEE_ALSO =
  /^\W*(also|related|read (more|also|next)|see (also|more)|more|watch|also read|lesen sie auch|mehr zum thema|(à )?lire aussi|leggi anche|lee también|leia também|читайте также)\b[^:]{0,20}:/i;
const CREDIT =
  /^\W*(photo|image|picture|foto|bild|illustration)s?( credit| by| source)?\s?:|^\W*(advertisement|anzeige|publicité)\W*$/i;
const CALL_TO_ACTION =
  /©|all rights reserved|^copyright\b|\b(subscribe|sign up)\b.*\b(newsletter|inbox|our|today|here|free)\b|^follow .{1,60}\b(on|at) |^(share this|click here)/i;
const BYLINE = /^(by|von|par|por|posted|published|updated|last updated)\b/i;

interface Passage {
  element: Element;
  text: string;
  /** True if the passage is mainly a link to another page. */
  linksAway: boolean;
}

/**
 * Returns the passages that Readability kept by mistake: links to other stories, captions, datelines and calls to
 * action.
 */
export function findBoilerplate(content: Element, headline: string): Element[] {
  const all = [...content.querySelectorAll(BLOCKS)]
    .filter((element) => !element.querySelector(BLOCKS))
    .map((element): Passage => ({ element, text: textOf(element), linksAway: isLinkToOtherPage(element) }))
    .filter(({ text }) => text);
  // Links are kept if they are most of the text, because an article can be a list of links.
  const linksMatter = lengthOf(all.filter(({ linksAway }) => linksAway)) > 0.6 * lengthOf(all);
  const boilerplate = new Set(
    all.filter(({ element, text, linksAway }, i) => {
      if (element.closest('blockquote, table, pre')) return false;
      const after = all[i + 1];
      const announces = after?.linksAway && text.length < 80 && !SENTENCE_END.test(text);
      return (
        (!linksMatter && (linksAway || announces)) ||
        (text.length < 200 && CREDIT.test(text)) ||
        isCaption(element, text)
      );
    }),
  );
  const kept = all.filter((passage) => !boilerplate.has(passage));
  const start = kept.findIndex(({ text }) => !isDateline(text) && text !== headline);
  const end = kept.findLastIndex(({ element, text }) => !isClosing(element, text));
  const ends = start < 0 || end < start ? [] : [...kept.slice(0, start), ...kept.slice(end + 1)];
  return [...boilerplate, ...ends].map(({ element }) => element);
}

const lengthOf = (passages: Passage[]) => passages.reduce((sum, { text }) => sum + text.length, 0);

function isLinkToOtherPage(element: Element): boolean {
  const text = textOf(element);
  const links = element.closest('a') ? [element] : [...element.querySelectorAll('a[href]:not([href^="#"])')];
  const linked = links.map(textOf).filter((words) => !/^\S+[./]\S+$/.test(words));
  if (!linked.length) return false;
  const share = linked.join('').length / text.length;
  if (SEE_ALSO.test(text)) return share > 0.3;
  // A short linked list item is an ingredient or a tool, since a headline has several words.
  if (element.localName === 'li' && text.length < 25) return false;
  // A linked heading over its own paragraphs names a product or a place.
  if (HEADING.test(element.localName) && element.nextElementSibling?.matches('p, figure')) return false;
  return share > (element.localName === 'li' ? 0.7 : 0.85) && !/\.$/.test(text);
}

/** True for a short text in a figure, or in italics or small print directly after a picture. */
function isCaption(element: Element, text: string): boolean {
  const before = element.previousElementSibling;
  const picture =
    element.querySelector('img') ??
    (before && !textOf(before) && (before.matches('img') || before.querySelector('img')));
  const set = element.querySelector('em, i, small');
  return !!picture && text.length < 200 && (!!element.closest('figure') || (!!set && textOf(set) === text));
}

const isDateline = (text: string) =>
  text.length < 80 && !/\p{L}{3}[.!?]$/u.test(text) && (BYLINE.test(text) || isOneOf(kindOf(text), 'date', 'number'));

const isClosing = (element: Element, text: string) =>
  !element.closest('blockquote, table, pre') &&
  (HEADING.test(element.localName) || (text.length < 250 && CALL_TO_ACTION.test(text)) || isDateline(text));

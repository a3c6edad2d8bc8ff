import { linkUrlOf } from '../dom/link';
import { selfAndAncestors } from '../dom/traversal';
import { collapseWhitespace } from '../dom/whitespace';
import { cssString } from '../select/css-syntax';
import { select } from '../select/select';
import { normalizedSpace, xpathString } from '../select/xpath';
import { cheapest } from './costs';
import { candidateSelectors, positionalSelector } from './paths';
import { isGeneratedName, nameSelectorsOf } from './simple-selectors';

/** Matches names that mean "forward". Previous links also have names such as `prevnext` and `text-right`. */
const FORWARD =
  /^(?!.*prev).*(next|forward|older|(arrow|chevron|angle|caret|icon).?right|right.?arrow|weiter|suivant|siguiente)/i;
const FORWARD_LABEL = /^\W*(go to |the |page )*(next|forward|older|weiter|suivant|siguiente)/i;

/**
 * Returns a selector for the link to the next page. It must capture what makes the link Next, because later pages also
 * have a Previous that looks the same and comes first. Without `base`, the control is a button and is compared by its
 * markup.
 */
export function nextSelector(link: Element, base?: string): string {
  const document = link.ownerDocument;
  const targetOf = (node: Node) => (base ? linkUrlOf(node, base) : (node as Element).outerHTML);
  const leadsThere = (selector: string) => {
    const found = select(document, selector).flatMap((node) => targetOf(node) ?? []);
    return found.length > 0 && found.every((each) => each === targetOf(link));
  };
  const plain = () => cheapest(candidateSelectors(link, document), 60).map(({ css }) => css);
  return (
    [...semanticSelectors(link)].find(leadsThere) ?? plain().find(leadsThere) ?? positionalSelector(link, document).css
  );
}

/** Returns the part of a label that is the same on every page: "Next page (" of "Next page (Thornney)". */
const fixedPartOf = (label: string) => /^[^\p{L}\d]*[^\d(（:：,]*[(（:：,]?/u.exec(label)?.[0] ?? '';

/** A label in another language cannot be told from a title that Previous has too, so `saysForward` ranks the two apart. */
function labelFilters(element: Element, saysForward: boolean): string[] {
  return ['aria-label', 'title', 'alt', 'value'].flatMap((name) => {
    const label = element.getAttribute(name) ?? '';
    const words = fixedPartOf(label);
    if (words.length < 2 || FORWARD_LABEL.test(words) !== saysForward || (!saysForward && words !== label)) return [];
    return `[${name}${words === label ? '' : '^'}=${cssString(words)}]`;
  });
}

function textSelector(tag: string, text: string): string {
  const words = fixedPartOf(text);
  if (words === text) return `//${tag}[normalize-space()=${xpathString(text)}]`;
  if (/[(（:：,]$/.test(words)) return `//${tag}[starts-with(normalize-space(), ${xpathString(words)})]`;
  const withoutDigits = text.replace(/\d/g, '').replace(/ +/g, ' ').replace(/^ | $/g, '');
  return `//${tag}[normalize-space(translate(., "0123456789", ""))=${xpathString(withoutDigits)}]`;
}

function* semanticSelectors(link: Element): Generator<string> {
  const forward = (element: Element) => cheapest(nameSelectorsOf(element), 9).filter(({ css }) => FORWARD.test(css));
  const [, ...above] = selfAndAncestors(link);
  const text = normalizedSpace(link);
  const tag = /^[a-z-]+$/.test(link.localName) ? link.localName : '*';
  const inside = [...link.querySelectorAll('*')].slice(0, 10);
  const pagers = [
    '',
    ...above.slice(0, 5).flatMap((each) => cheapest(nameSelectorsOf(each), 2).map(({ css }) => `${css} `)),
  ];

  if (link.matches('[rel~=next]')) yield `${link.localName}[rel~="next"]`;
  for (const pager of pagers) {
    for (const { css } of forward(link)) yield `${pager}${tag}${css}`;
    for (const parent of above.slice(0, 2)) for (const { css } of forward(parent)) yield `${pager}${css} ${tag}`;
    for (const css of labelFilters(link, true)) yield `${pager}${tag}${css}`;
    if (!pager && /\D/.test(text)) yield textSelector(tag, text);
    const words = fixedPartOf(collapseWhitespace(text)).trim();
    if (words) yield `${pager}${tag}:contains(${cssString(words)})`;
    for (const icon of inside) {
      const source = icon.getAttribute('src') ?? icon.getAttribute('href') ?? icon.getAttribute('xlink:href') ?? '';
      const file = /[^/#]+$/.exec(source)?.[0];
      for (const css of [
        ...forward(icon).map((name) => name.css),
        ...labelFilters(icon, true),
        ...labelFilters(icon, false),
      ])
        yield `${pager}${tag}:has(${css})`;
      if (file && !isGeneratedName(file))
        yield `${pager}${tag}:has([${icon.hasAttribute('src') ? 'src' : '*|href'}$=${cssString(file)}])`;
      const drawing = icon.getAttribute('d');
      if (drawing) yield `${pager}${tag}:has([d^=${cssString(drawing.slice(0, 30))}])`;
    }
    if (!text) for (const css of labelFilters(link, false)) yield `${pager}${tag}${css}`;
    for (const css of above[0] ? labelFilters(above[0], true) : []) yield `${pager}${css} > ${tag}`;
  }
}

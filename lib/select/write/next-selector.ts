import { linkOf } from '../../extract/link';
import { tidy } from '../../extract/text';
import { cssString } from '../css';
import { select } from '../select';
import { lineage } from '../tree';
import { normalizedSpace, xpathString } from '../xpath';
import { cheapest } from './costs';
import { isMachineMade, namesOf } from './names';
import { pathsTo, placeOf } from './paths';

/** A name such as `prevnext` or `text-right` is Previous's too. */
const FORWARD =
  /^(?!.*prev).*(next|forward|older|(arrow|chevron|angle|caret|icon).?right|right.?arrow|weiter|suivant|siguiente)/i;

/**
 * A selector for the link to the next page. It must say what makes the link Next: from page 2 on the pager also has
 * a Previous, which looks the same and comes first.
 */
export function nextSelector(link: Element, base: string): string {
  const document = link.ownerDocument;
  const address = linkOf(link, base);
  const leadsThere = (selector: string) => {
    const found = select(document, selector).flatMap((node) => linkOf(node, base) ?? []);
    return found.length > 0 && found.every((each) => each === address);
  };
  const plain = () => cheapest(pathsTo(link, document), 60).map(({ css }) => css);
  return [...meaningful(link)].find(leadsThere) ?? plain().find(leadsThere) ?? placeOf(link, document).css;
}

function* meaningful(link: Element): Generator<string> {
  const forward = (element: Element) => cheapest(namesOf(element), 9).filter(({ css }) => FORWARD.test(css));
  const said = (element: Element) =>
    ['aria-label', 'title', 'alt'].flatMap((name) => {
      const words = /^\D{2,}/.exec(element.getAttribute(name) ?? '')?.[0];
      return words && (FORWARD.test(words) || words === element.getAttribute(name))
        ? `[${name}^=${cssString(words)}]`
        : [];
    });
  const [, ...above] = lineage(link);
  const text = normalizedSpace(link);
  const inside = [...link.querySelectorAll('*')].slice(0, 10);
  const pagers = ['', ...above.slice(0, 5).flatMap((each) => cheapest(namesOf(each), 2).map(({ css }) => `${css} `))];

  if (link.matches('[rel~=next]')) yield `${link.localName}[rel~="next"]`;
  for (const pager of pagers) {
    for (const { css } of forward(link)) yield `${pager}a${css}`;
    for (const parent of above.slice(0, 2)) for (const { css } of forward(parent)) yield `${pager}${css} a`;
    for (const css of said(link)) yield `${pager}a${css}`;
    if (!pager && text && !/\d/.test(text)) yield `//a[normalize-space()=${xpathString(text)}]`;
    const words = /^\D+/.exec(tidy(text))?.[0].trim();
    if (words) yield `${pager}a:contains(${cssString(words)})`;
    for (const icon of inside) {
      const source = icon.getAttribute('src') ?? icon.getAttribute('href') ?? icon.getAttribute('xlink:href') ?? '';
      const file = /[^/#]+$/.exec(source)?.[0];
      for (const css of [...forward(icon).map((name) => name.css), ...said(icon)]) yield `${pager}a:has(${css})`;
      if (file && !isMachineMade(file))
        yield `${pager}a:has([${icon.hasAttribute('src') ? 'src' : '*|href'}$=${cssString(file)}])`;
      const drawing = icon.getAttribute('d');
      if (drawing) yield `${pager}a:has([d^=${cssString(drawing.slice(0, 30))}])`;
    }
  }
}

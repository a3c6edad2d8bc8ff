import { maxBy } from '../../../core/base/collections';
import type { Field } from '../../../core/recipe/schema';
import { memoize } from '../../dom/dom-cache';
import { holdsNoText } from '../../dom/hidden';
import { textOf } from '../../dom/text';
import { elementOf, isInsideAny } from '../../dom/traversal';
import { collapseWhitespace } from '../../dom/whitespace';
import { select } from '../../select/select';
import { xpathString } from '../../select/xpath';
import { fieldSelector } from '../../selector-gen/field-selector';
import { positionalSelector } from '../../selector-gen/paths';
import { firstValue } from '../../values/read-value';
import { CODE_LABEL, codeAfter, SKU_CODE, SKU_LABEL, skuIn } from '../../values/shop/sku';
import { zoneWeight } from '../signals/zones';
import { isInCard } from './product-price';

const MAX_LINE_LENGTH = 80;
/** A label may follow the shop's name, but not the words of a sentence. */
const MAX_LEAD_LENGTH = 12;
const MAY_BE_CODE = /\d|[A-Z][A-Z_-]{3}/;
const MARKED = '[itemprop=sku], [class*=sku i], [id*=sku i]';
const SKU_ATTRIBUTES = ['data-sku', 'data-product-sku', 'data-item-number', 'data-article-number', 'data-product-code'];
const ID_ATTRIBUTES = ['data-product-id', 'data-productid', 'data-product_id', 'data-item-id', 'data-pid'];

export interface ShownSku {
  code: string;
  target: Element | Text;
  /** True if its label or markup can mean nothing but a product's code. */
  isSure: boolean;
  /** The text node with its label, and that node's words up to the label's end. */
  label?: { node: Text; start: string; isInLine: boolean };
}

/** Returns the codes that a page shows behind a label, or marks as a SKU. */
export const shownSkusOf = memoize((document: Document): ShownSku[] => {
  const texts: Text[] = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode() as Text | null; node; node = walker.nextNode() as Text | null)
    if (/[^\s\u200E\u200F:：#]/.test(node.data) && !holdsNoText(elementOf(node))) texts.push(node);
  const lineOf = (node?: Text) => (node && node.length < 20 * MAX_LINE_LENGTH ? collapseWhitespace(node.data) : '');
  const labelled = texts.flatMap((node, i): ShownSku[] => {
    // Most texts are neither a code nor before one, which is much quicker to see than a label.
    if (!MAY_BE_CODE.test(node.data) && !MAY_BE_CODE.test(texts[i + 1]?.data ?? '')) return [];
    const line = lineOf(node);
    if (line.length > MAX_LINE_LENGTH) return [];
    const label = [SKU_LABEL, CODE_LABEL].find((pattern) => pattern.test(line));
    const found = label?.exec(line);
    const isSure = label === SKU_LABEL;
    if (!label || !found || found.index > (isSure ? MAX_LEAD_LENGTH : 1)) return [];
    const inLine = codeAfter(label, line);
    const start = line.slice(0, found.index + found[0].length).replace(/[\s\u200E\u200F:：#]+$/, '');
    if (inLine) return [{ code: inLine, target: wholeOf(node), isSure, label: { node, start, isInLine: true } }];
    const rest = line.slice(found.index + found[0].length);
    const next = texts[i + 1];
    const value = lineOf(next).replace(/^[\s\u200E\u200F:：#]+/, '');
    const isLabel = !rest || (isSure && /^\p{L}+ ?[:：]$/u.test(rest));
    // The cell after a column's header is the next header.
    const code = isLabel && !elementOf(node).closest('thead') ? SKU_CODE.exec(value)?.[0] : undefined;
    return next && code === value
      ? [{ code, target: wholeOf(next), isSure, label: { node, start, isInLine: false } }]
      : [];
  });
  const marked = [...document.querySelectorAll(MARKED)].flatMap((target) => {
    const code = target.firstElementChild ? '' : textOf(target);
    return SKU_CODE.exec(code)?.[0] === code && target.matches('.sku, [itemprop=sku], [class$=sku i], [id$=sku i]')
      ? { code, target, isSure: true }
      : [];
  });
  return [...marked, ...labelled].filter(({ target, isSure }) =>
    // The details of a product are often in a closed tab.
    isSure ? !elementOf(target).closest('nav, footer, select') : zoneWeight(elementOf(target)) === 1,
  );
});

const wholeOf = (node: Text) => (textOf(elementOf(node)) === collapseWhitespace(node.data) ? elementOf(node) : node);

/** Returns the shown codes that are in no card of another product. */
export const ownSkusOf = (document: Document, foreignItems: Set<Element>) =>
  shownSkusOf(document).filter(({ target }) => !isInCard(elementOf(target), foreignItems));

/** Returns the page's own code where it is shown. `stated` is the one in structured data, which a vague label must agree with. */
export function findVisibleSku(
  document: Document,
  url: string,
  foreignItems: Set<Element>,
  stated?: string,
): ShownSku | undefined {
  const own = ownSkusOf(document, foreignItems).filter(
    ({ code, target, isSure }) =>
      code === stated || (isSure ? !stated || zoneWeight(elementOf(target)) === 1 : !stated),
  );
  return maxBy(
    own,
    ({ code, target, isSure }) =>
      4 * Number(code === stated) + 2 * Number(isSure) + Number(url.includes(code)) + zoneWeight(elementOf(target)),
  );
}

/** Returns the field for a shown code. It is found by its label, since the rows around it differ between products. */
export function skuField({ code, target, label }: ShownSku, document: Document): Field {
  const generated = fieldSelector(target, document, [document]);
  const textAt = (selector: string) => firstValue(select(document, selector), 'text', '') ?? '';
  const isNamed = /sku|itemprop/i.test(generated.selector) || SKU_LABEL.test(generated.label?.text ?? '');
  const labelled =
    label && `//${elementOf(label.node).localName}/text()[starts-with(normalize-space(), ${xpathString(label.start)})]`;
  const byLabel =
    labelled &&
    (label.isInLine ? labelled : `(${labelled})[1]/following::text()[normalize-space(translate(., ':', ''))][1]`);
  const selectors = [
    ...(byLabel && !isNamed ? [byLabel] : []),
    generated.selector,
    positionalSelector(elementOf(target), document).css,
  ];
  const selector = selectors.find((each) => skuIn(textAt(each)) === code) ?? generated.selector;
  return { name: 'sku', selector, ...(textAt(selector) !== code && { read: 'sku' }) };
}

/** Returns a field for the code in a `data-` attribute or a hidden input. A mere id counts only if the address has it too. */
export function skuAttributeField(document: Document, url: string, foreignItems: Set<Element>): Field | undefined {
  const inAddress = new Set(url.split(/[^\p{L}\p{N}]+/u));
  const sources = [
    ...[...SKU_ATTRIBUTES, ...ID_ATTRIBUTES].map((name) => ({
      selector: `[${name}]`,
      name,
      isId: ID_ATTRIBUTES.includes(name),
    })),
    { selector: 'input[type=hidden]:is([name=sku i], [name=asin i])', name: 'value', isId: false },
    {
      selector: 'input[type=hidden]:is([name=product_id i], [name=productid i], [name=product i])',
      name: 'value',
      isId: true,
    },
  ];
  const found = sources.find(({ selector, name, isId }) => {
    const [first, ...others] = document.querySelectorAll(selector);
    const code = first?.getAttribute(name) ?? '';
    if (!first || SKU_CODE.exec(code)?.[0] !== code || isInsideAny(first, foreignItems)) return false;
    const isOnlyOne = others.every((each) => each.getAttribute(name) === code || isInsideAny(each, foreignItems));
    return inAddress.has(code) || (!isId && isOnlyOne);
  });
  return found && { name: 'sku', selector: found.selector, read: `@${found.name}` };
}

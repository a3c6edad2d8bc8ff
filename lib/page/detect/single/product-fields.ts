import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { select } from '../../select/select';
import { excludeHiddenMatches } from '../../selector-gen/exclude-hidden';
import { fieldSelector } from '../../selector-gen/field-selector';
import { decodePair, pairsIn } from '../../values/pairs';
import { firstValue } from '../../values/read-value';
import { AVAILABILITY_LABEL } from '../../values/shop/availability';
import { SKU_LABEL } from '../../values/shop/sku';
import { inferField } from '../columns/infer-field';
import { inferShopField, STOCK_STATE } from '../columns/shop-field';
import { findVisibleSku, skuAttributeField, skuField } from './product-sku';

/** A field that reads structured data, with its value on this page. */
interface StatedValue {
  field: Field;
  value: string;
}

/** Returns the fields for a shown price and its old price, whatever the label of the amount that was found. */
export function priceFields(shown: Element): Field[] {
  const { selector } = inferPriceField(shown, shown.ownerDocument);
  return [
    { name: 'price', selector, read: 'current-price' },
    { name: 'old price', selector, read: 'old-price' },
  ];
}

function inferPriceField(shown: Element, document: Document): Field {
  const { selector } = fieldSelector(shown, document, [document]);
  const plain = { name: 'price', selector: excludeHiddenMatches(selector, shown, [document]) };
  return inferShopField(shown, plain, document, [document]) ?? plain;
}

/** Returns the field for a shown availability, or the one for structured data if its selector would fit only this state. */
export function availabilityField(shown: Element | Text, data?: Field): Field {
  const field = inferField(shown, shown.ownerDocument, [shown.ownerDocument]);
  if (data && STOCK_STATE.test(selectorOf(field))) return data;
  return { name: 'availability', selector: field.selector, read: 'availability' };
}

/** Returns the field for the product's code: where the page shows it, else in structured data, else in an attribute. */
export function findSkuField(
  document: Document,
  url: string,
  foreignItems: Set<Element>,
  stated: StatedValue | undefined,
  isProduct: boolean,
): { field?: Field; target?: Node } {
  // Some shops put a whole sentence where the code belongs.
  const data = stated && !/\s\S+\s|\s\p{L}+$|:/u.test(stated.value) ? stated : undefined;
  const shown = findVisibleSku(document, url, foreignItems, data?.value);
  // A "reference" or a "code" on any other page keeps its own name.
  if (!isProduct && !shown?.isSure) return { field: data?.field };
  if (shown) return { field: skuField(shown, document), target: shown.target };
  return { field: data?.field ?? skuAttributeField(document, url, foreignItems) };
}

/** Returns the labels in these blocks whose values are already given as the availability or the code. */
export function labelsWithOwnField(blocks: Element[], fields: Field[]): string[] {
  const [availability, sku] = ['availability', 'sku'].map((wanted) => fields.find(({ name }) => name === wanted));
  const labels = blocks.flatMap((block) => {
    const code = sku && firstValue(select(block.ownerDocument, selectorOf(sku)), sku.read, '');
    return pairsIn(block)
      .map(decodePair)
      .filter(([label, value]) =>
        AVAILABILITY_LABEL.test(label) ? availability : value === code && SKU_LABEL.test(label),
      )
      .map(([label]) => label);
  });
  return [...new Set(labels)];
}

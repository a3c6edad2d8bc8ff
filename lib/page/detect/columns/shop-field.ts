import { maxBy, sample } from '../../../core/base/collections';
import type { Field } from '../../../core/recipe/schema';
import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { elementOf, type QueryRoot, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { selectElements } from '../../select/select';
import { columnHeaderOf } from '../../select/table-header';
import { unionSelector } from '../../selector-gen/combine';
import { fieldSelector } from '../../selector-gen/field-selector';
import { amountsIn } from '../../values/shop/amounts';
import { AVAILABILITY_LABEL, availabilityIn } from '../../values/shop/availability';
import { OLD_LABEL, PRICE_WORD, REDUCED_LABEL } from '../../values/shop/price-words';
import { priceBoxOf, priceShownBy, pricesAt } from '../../values/shop/prices';
import { RATING_CLASS, ratingAround, ratingOf } from '../../values/shop/rating';
import { contentPartsOf } from '../signals/content-parts';
import { expandToWholeValue } from '../signals/whole-value';

const MAX_SAMPLED_ROOTS = 40;
const MAX_WRAPPERS = 5;
const BESIDE_HEADING = 'h1 ~ :kind(money)';
/** A selector with one of these words fits only while the product is in the state that it is in on this page. */
const PRICE_STATE = /sale|special|reduc|discount|deal|promo|regular|normal|now|new|old|was|compare|\b(ins|del|s)\b/i;
export const STOCK_STATE = /(in|out|of|no|low)[_-]?stock|sold|available|success|danger|green|red\b/i;
const STOCK_NAME = /availab|stock|inventory/;

/** The parts of one price share their wrappers, whose selectors are slow to write. */
const selectorsAmong = memoize((roots: QueryRoot[]) =>
  memoize((root: QueryRoot) => memoize((element: Element) => fieldSelector(element, root, roots).selector)),
);

type ShopField = Field & { selector: string };

/**
 * Returns the field for a price, a rating or an availability, whose markup changes with its value. `plain` is the
 * field that the element would get as any other text.
 */
export function inferShopField(
  target: Element | Text,
  plain: ShopField,
  root: QueryRoot,
  roots: QueryRoot[],
): ShopField | undefined {
  const element = elementOf(target);
  const some = sample(roots, MAX_SAMPLED_ROOTS);
  const selectorOf = (each: Element) => (each === element ? plain.selector : selectorsAmong(roots)(root)(each));
  const wrappers = (from: Element) =>
    root.contains(from) ? selfAndAncestors(from, root).slice(0, MAX_WRAPPERS) : [from];
  /** Returns the selector that gives this value here and a value in the most items, preferring one without a state. */
  const best = (selectors: string[], read: (match: Element) => unknown, value: unknown, state: RegExp) => {
    const valueIn = (each: QueryRoot, selector: string) => selectElements(each, selector).slice(0, 1).map(read)[0];
    // On a page, a further match with another value is another product's, which would fill the gap where this one lacks it.
    const isOwn = (selector: string) =>
      root instanceof Element ||
      selector === plain.selector ||
      selectElements(root, selector).every((match) => (read(match) ?? value) === value);
    const fitting = [...new Set(selectors)].filter((selector) => valueIn(root, selector) === value && isOwn(selector));
    const known = some.map((each) => fitting[0] && valueIn(each, fitting[0]));
    const score = (selector: string) => {
      const values = some.map((each) => valueIn(each, selector));
      if (values.some((mine, i) => known[i] !== undefined && mine !== known[i])) return -1;
      return values.filter((mine) => mine !== undefined).length + (state.test(selector) ? 0 : 0.5);
    };
    return maxBy(fitting, score);
  };

  if (target instanceof Text)
    return AVAILABILITY_LABEL.test(plain.name) ? { ...plain, name: 'availability', read: 'availability' } : undefined;
  const rating = ratingAround(element);
  if (rating && root.contains(rating) && rating !== root) {
    const around = wrappers(rating).filter((each) => ratingOf(each) === ratingOf(rating));
    const selectors = [
      ...Array.from(rating.classList, (name) => `.${CSS.escape(name)}`).filter((css) => /star|rat/i.test(css)),
      ...around.slice(0, 2).map(selectorOf),
    ];
    const state = new RegExp(`${RATING_CLASS.source}|\\d|\\b(one|two|three|four|five)\\b`, 'i');
    const selector = best(selectors, ratingOf, ratingOf(rating), state) ?? selectorOf(rating);
    return { name: columnHeaderOf(element) || 'rating', selector, read: 'rating', type: 'number' };
  }

  if (isAvailability(element, plain.name)) {
    const read = (match: Element) => availabilityIn(textOf(match));
    const same = wrappers(element).filter((each) => textOf(each) === textOf(element));
    const selectors = [...same.slice(0, 2).map(selectorOf), '[class*=availab i]', '[class*=stock i]'];
    const selector = best(selectors, read, read(element), STOCK_STATE) ?? plain.selector;
    return { name: columnHeaderOf(element) || 'availability', selector, read: 'availability' };
  }

  const isSaleLabel = !columnHeaderOf(element) && (OLD_LABEL.test(plain.name) || REDUCED_LABEL.test(plain.name));
  const isCalledPrice = isSaleLabel || (PRICE_WORD.test(plain.name) && plain.name !== 'unit price');
  const shown = isCalledPrice && priceShownBy(element);
  // A column that the site calls a list price holds that, even where no lower price stands beside it.
  if (!shown || (shown === 'current' && OLD_LABEL.test(plain.name))) return;
  const box = priceBoxOf(element);
  const { current, old } = pricesAt(element);
  const read = (match: Element) =>
    amountsIn(pricesAt(match).current ?? '').length ? pricesAt(match).current : undefined;
  const isSettled =
    !old && !PRICE_STATE.test(plain.selector) && some.every((each) => selectElements(each, plain.selector).length);
  const around = isSettled
    ? []
    : wrappers(element).filter((each) => box.contains(each) || textOf(each) === textOf(box));
  // During a sale, the parts of a price are there only for the sale, and their wrapper lasts.
  const lasting = old ? around.filter((each) => each.contains(box)) : [];
  const selectors = [...lasting.map(selectorOf), plain.selector, ...around.map(selectorOf)];
  // A price with no meaningful class would be selected by its colour, which a sale changes. Its place beside the
  // heading lasts.
  if (root instanceof Document && !/price|preis|prix|amount|cost|\/\//i.test(selectors[0] as string))
    selectors.unshift(BESIDE_HEADING);
  const own = (current && best(selectors, read, current, PRICE_STATE)) || plain.selector;
  const selector = old && shown === 'current' ? withRegularPrice(own, some) : own;
  const name = isSaleLabel || plain.name === 'price' ? (shown === 'old' ? 'old price' : 'price') : plain.name;
  return { name, selector, read: `${shown}-price` };
}

/** Widens the selector of a reduced price to the items that are not on sale, where they share no markup with it. */
function withRegularPrice(selector: string, roots: QueryRoot[]): string {
  const gap = roots.find((each) => !selectElements(each, selector).length);
  if (!(gap instanceof Element)) return selector;
  const amounts = contentPartsOf(gap).map((part) => expandToWholeValue(part, gap));
  const price = amounts.find((each) => kindOf(textOf(each)) === 'money' && priceShownBy(each) === 'current');
  return (price && unionSelector(selector, fieldSelector(price, gap, roots).selector)) || selector;
}

/** True if the element's words are a known availability, and they, its name or its markup speak of stock. */
export function isAvailability(element: Element, name = ''): boolean {
  const text = textOf(element);
  const isNamed = () =>
    AVAILABILITY_LABEL.test(name) ||
    selfAndAncestors(element)
      .slice(0, 2)
      .some((each) => STOCK_NAME.test(nameWords(each)));
  return !!availabilityIn(text) && (/stock|lager|voorraad/i.test(text) || isNamed());
}

import { memoize } from '../dom/dom-cache';
import { cssString } from '../select/css-syntax';
import { COST, cheapest, type SelectorCandidate } from './costs';

const TEST_ATTRIBUTES =
  /^(itemprop|data-(test-?id|test|qa|cy|hook|automation-id|auto-id|component(-type)?|role|field|label|th))$/;
const DESCRIPTIVE_ATTRIBUTES = /^(role|rel|itemtype|property|name|slot|headers|data-(type|kind|name|key))$/;
const MEANINGFUL_TAGS =
  /^(h[1-6]|article|time|img|picture|address|cite|main|table|dt|dd|blockquote|figcaption|del|ins|\w+-.+)$/;

/** These classes are set by scripts or by an item's position, so a fetched page or the next item lacks them. */
const STATE =
  /^(is|has|js-is|ng|aos|animate|swiper-slide|slick)[-_]|(^|[-_])(active|selected|current|hover(ed)?|focus(ed)?|open|visible|odd|even|first|last|alt|loaded|loading|lazy\w*|ready|initiali[sz]ed|entered|animated|in-?view)$/i;
/** These classes alternate from row to row to colour them. */
const STRIPE =
  /^((bg|row|tr|td|line)?[-_]?(light|dark|gr[ae]y|white|odd|even|alt|zebra|striped?)[-_]?(bg|row|line)?\d?|(row|bg|line)[-_]?[012ab])$/i;
const isTransientClass = (name: string) => STATE.test(name) || STRIPE.test(name);
const UTILITY =
  /[:[/!@]|^-?[mp][trblxysevha]?-?(\d|auto|px|xs|sm|md|lg)|^(w|h|d|z|u|min|max|col|cols|gap|text|bg|border|font|fw|fs|flex|grid|justify|items|self|align|order|rounded|shadow|leading|tracking|space|overflow|object|opacity|line|float|pull|top|left|right|bottom|inset|aspect|transition|duration|cursor|whitespace|position|hidden|visible|small|medium|large|color|offset|span|a-(size|color|spacing|text))-|^(row|col|flex|grid|block|inline(-\w+)?|relative|absolute|fixed|hidden|clearfix|clear|cf|container|group|left|right|center|bold|small|large|truncate|uppercase|underline|border|rounded|shadow|transition|grow|[a-z]{1,4}\d{1,2})$/;
const ABOUT_CONTENT = /item|card|title|name|price|product|tile|date|author|result/i;
const ADVERT = /(^|[\s_-])(ads?|advert\w*|sponsor\w*|promo(ted|tion)?|anzeige|werbung)($|[\s_-])/i;

function isRandom(word: string): boolean {
  if (/\d{3}/.test(word)) return true;
  if (word.length < 5) return false;
  const caseChanges = word.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0;
  return /\d[a-z]/i.test(word) || (caseChanges > 0 && (caseChanges * 3.2 >= word.length || !/[a-z]{3}/.test(word)));
}

export const isGeneratedName = memoize((name: string): boolean => {
  return (
    /^(css|sc|jsx|jss|svelte|astro|emotion|ember|radix|react)[-\d][\w-]*$|^[:_«]/.test(name) ||
    name.split(/[-_]+/).some(isRandom)
  );
});

export const isAdvertName = (name: string) => ADVERT.test(name.replace(/[^\w\s-]/g, ' '));

/** Returns the part of a class before its hash, such as `Card_title__` for `Card_title__a1B2c`. */
function stablePrefixOf(name: string): string | undefined {
  const [, stem = '', tail = ''] = /^([a-z][\w-]{2,}?(?:_{2,3}|--|[_-](?=[^_-]+$)))([\w-]{5,8})$/i.exec(name) ?? [];
  const hashed = tail.split(/[-_]/).some(isRandom) || (stem.endsWith('__') && /[A-Z].*_\w+__$/.test(stem));
  return hashed && /\D/.test(tail) && !isGeneratedName(stem) ? stem : undefined;
}

const classSelector = memoize((name: string): SelectorCandidate | undefined => {
  if (isTransientClass(name)) return;
  const stem = stablePrefixOf(name);
  if (stem) return { css: `[class*=${cssString(stem)}]`, cost: COST.classPrefix };
  const utility = UTILITY.test(name) && !(ABOUT_CONTENT.test(name.replace(/^items-/, '')) && !/[:[]/.test(name));
  return {
    css: `.${CSS.escape(name)}`,
    cost: utility ? COST.utility : isGeneratedName(name) ? COST.hashed : COST.name,
  };
});

const splitClasses = (attribute: string) => [...new Set(attribute.match(/[^ \t\n\r\f]+/g))];

/** Returns the class, id and attribute selectors that match an element. */
export const nameSelectorsOf = memoize((element: Element): SelectorCandidate[] => {
  const names: SelectorCandidate[] = [];
  const classes = splitClasses(element.getAttribute('class') ?? '');
  // styled-components adds a second class of random letters, which can look like a word.
  const styled = classes.some((name) => /(^|[_-])sc-/.test(name));
  for (const name of classes) {
    const part = classSelector(name);
    if (part) names.push(styled && /^[a-z]{5,7}$/i.test(name) ? { ...part, cost: COST.hashed } : part);
  }
  for (const name of element.getAttributeNames()) {
    if (name === 'colspan') names.push({ css: '[colspan]', cost: COST.plainTag });
    if (name !== 'id' && !TEST_ATTRIBUTES.test(name) && !DESCRIPTIVE_ATTRIBUTES.test(name)) continue;
    const value = element.getAttribute(name) ?? '';
    const isStable = value && value.length < 60 && !isGeneratedName(value);
    if (name === 'id' && isStable && !/\d/.test(value)) names.push({ css: `#${CSS.escape(value)}`, cost: COST.id });
    else if (isStable && name !== 'id') {
      names.push({
        css: `[${name}=${cssString(value)}]`,
        cost: TEST_ATTRIBUTES.test(name) ? COST.testAttribute : COST.attribute,
      });
    }
  }
  return names;
});

export function tagSelectorOf(element: Element): SelectorCandidate {
  const meaningful = MEANINGFUL_TAGS.test(element.localName);
  return { css: CSS.escape(element.localName), cost: meaningful ? COST.meaningfulTag : COST.plainTag };
}

/** Returns one-step selectors for an element: its tag, and its best names both alone and with the tag. */
export function compoundSelectorsOf(
  element: Element,
  limit: number,
  keep: (name: SelectorCandidate) => boolean = () => true,
): SelectorCandidate[] {
  const tag = tagSelectorOf(element);
  const named = cheapest(nameSelectorsOf(element).filter(keep), limit);
  return [tag, ...named.flatMap((name) => [name, { css: tag.css + name.css, cost: name.cost + 1 }])];
}

/** Returns the classes that describe an element, without numbers, so that `post-12` and `post-13` are equal. */
export const stableClassesOf = memoize((element: Element) => stableClasses(element.getAttribute('class') ?? ''));

const stableClasses = memoize((attribute: string) => [
  ...new Set(
    splitClasses(attribute)
      .filter((name) => !isTransientClass(name))
      .map((name) => (UTILITY.test(name) ? name : name.replace(/\d+/g, ''))),
  ),
]);

/** Returns an element's meaningful names as words, best first, such as "product price" for `.product-price`. */
export const semanticNamesOf = memoize((element: Element): string[] => {
  return cheapest(nameSelectorsOf(element), 8)
    .filter((name) => name.cost <= COST.classPrefix)
    .map(({ css }) => (/"(.*)"/.exec(css)?.[1] ?? css).replace(/([a-z])([A-Z])/g, '$1 $2'))
    .map((name) =>
      name
        .replace(/[^\p{L}]+/gu, ' ')
        .trim()
        .toLowerCase(),
    );
});

import { remembered } from '../../dom/memory';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/tree';
import { jsonWithin } from '../../formats/json';

/** An object of JSON-LD, or a microdata item in the same shape. */
export type Thing = Record<string, unknown>;

export const isThing = (value: unknown): value is Thing => typeof value === 'object' && !!value;

const VALUE_ATTRIBUTES = ['content', 'datetime', 'href', 'src', 'value'];

/** The things that an element describes, outer ones first, so that a product comes before those it recommends. */
export const thingsIn = remembered((root: Element): Thing[] => {
  const scripts = [...root.querySelectorAll('script[type="application/ld+json" i]')];
  const items = [root, ...root.querySelectorAll('[itemscope]')].filter(
    (each) => each.hasAttribute('itemscope') && (each === root || !isProperty(each)),
  );
  const things = [...scripts.flatMap(jsonIn), ...items.map(itemOf)].filter(isThing);
  for (const thing of things) {
    for (const value of Object.values(thing).flat()) if (isThing(value)) things.push(value);
  }
  return things;
});

const isProperty = (item: Element) => item.hasAttribute('itemprop') && !!item.parentElement?.closest('[itemscope]');

function jsonIn(script: Element): unknown {
  try {
    // A number keeps its digits as they are written: it may be a long id.
    return JSON.parse(jsonWithin(script.textContent ?? ''), (_, value, context?: { source: string }) =>
      typeof value === 'number' ? context?.source : value,
    );
  } catch {
    return [];
  }
}

function itemOf(item: Element): Thing {
  const properties = new Map<string, unknown[]>();
  const visit = (parent: Element) => {
    for (const child of childrenOf(parent)) {
      const nested = child.hasAttribute('itemscope');
      const names = child.getAttribute('itemprop')?.match(/\S+/g) ?? [];
      const value = names.length > 0 && (nested ? itemOf(child) : propertyOf(child, names));
      for (const name of names) (properties.get(name) ?? properties.set(name, []).get(name))?.push(value);
      if (!nested) visit(child);
    }
  };
  visit(item);
  return { ...Object.fromEntries(properties), '@type': item.getAttribute('itemtype')?.match(/\S+/g) };
}

function propertyOf(element: Element, names: string[]): string {
  // By the standard a link's value is its address, but a site that marks one as a name means its words.
  const means = (attribute: string) =>
    attribute !== 'href' || element.localName === 'link' || names.some((name) => /url|image|sameAs/i.test(name));
  const attribute = VALUE_ATTRIBUTES.find((name) => element.hasAttribute(name) && means(name));
  return attribute ? (element.getAttribute(attribute) ?? '') : textOf(element);
}

/** Types that schema.org derives from another without saying so in their name. */
const ALSO: Record<string, string> = { BlogPosting: 'Article', LiveBlogPosting: 'Article', ProductGroup: 'Product' };
const BUSINESS = /(Restaurant|Store|Shop|Hotel|Business|Bakery|Dentist|Salon|Pub|Establishment)$/;

export function typesOf(thing: Thing): string[] {
  const names = [thing['@type']].flat().flatMap((type) => (typeof type === 'string' && /\w+$/.exec(type)?.[0]) || []);
  return names.map((name) => (Object.hasOwn(ALSO, name) ? (ALSO[name] as string) : name));
}

/** A NewsArticle is an Article, and a MusicEvent an Event. */
export const isOfType = (thing: Thing, type: string) =>
  typesOf(thing).some((name) => name.endsWith(type) || (type === 'LocalBusiness' && BUSINESS.test(name)));

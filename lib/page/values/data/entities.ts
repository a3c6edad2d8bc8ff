import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { extractJsonText } from '../../formats/json';

/** An object of JSON-LD, or a microdata item in the same shape. */
export type SchemaEntity = Record<string, unknown>;

export const isSchemaEntity = (value: unknown): value is SchemaEntity => typeof value === 'object' && !!value;

const VALUE_ATTRIBUTES = ['content', 'datetime', 'href', 'src', 'value'];

/** The things that an element describes, outer ones first, so that a product comes before those it recommends. */
export const schemaEntitiesIn = memoize((root: Element): SchemaEntity[] => {
  const scripts = [...root.querySelectorAll('script[type="application/ld+json" i]')];
  const items = [root, ...root.querySelectorAll('[itemscope]')].filter(
    (each) => each.hasAttribute('itemscope') && (each === root || !isProperty(each)),
  );
  const things = [...scripts.flatMap(parseJsonLd), ...items.map(parseMicrodataItem)].filter(isSchemaEntity);
  for (const thing of things) {
    for (const value of Object.values(thing).flat()) if (isSchemaEntity(value)) things.push(value);
  }
  return things;
});

const isProperty = (item: Element) => item.hasAttribute('itemprop') && !!item.parentElement?.closest('[itemscope]');

function parseJsonLd(script: Element): unknown {
  try {
    // A number keeps its digits as they are written: it may be a long id.
    return JSON.parse(extractJsonText(script.textContent ?? ''), (_, value, context?: { source: string }) =>
      typeof value === 'number' ? context?.source : value,
    );
  } catch {
    return [];
  }
}

function parseMicrodataItem(item: Element): SchemaEntity {
  const properties = new Map<string, unknown[]>();
  const visit = (parent: Element) => {
    for (const child of childrenOf(parent)) {
      const nested = child.hasAttribute('itemscope');
      const names = child.getAttribute('itemprop')?.match(/\S+/g) ?? [];
      const value = names.length > 0 && (nested ? parseMicrodataItem(child) : propertyOf(child, names));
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
const SUPERTYPES: Record<string, string> = {
  BlogPosting: 'Article',
  LiveBlogPosting: 'Article',
  ProductGroup: 'Product',
};
const BUSINESS = /(Restaurant|Store|Shop|Hotel|Business|Bakery|Dentist|Salon|Pub|Establishment)$/;

export function schemaTypesOf(thing: SchemaEntity): string[] {
  const names = [thing['@type']].flat().flatMap((type) => (typeof type === 'string' && /\w+$/.exec(type)?.[0]) || []);
  return names.map((name) => (Object.hasOwn(SUPERTYPES, name) ? (SUPERTYPES[name] as string) : name));
}

/** A NewsArticle is an Article, and a MusicEvent an Event. */
export const hasSchemaType = (thing: SchemaEntity, type: string) =>
  schemaTypesOf(thing).some((name) => name.endsWith(type) || (type === 'LocalBusiness' && BUSINESS.test(name)));

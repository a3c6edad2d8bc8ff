import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { extractJsonText } from '../../formats/json';

/** A JSON-LD object, or a microdata item converted to the same shape. */
export type SchemaEntity = Record<string, unknown>;

export const isSchemaEntity = (value: unknown): value is SchemaEntity => typeof value === 'object' && !!value;

const VALUE_ATTRIBUTES = ['content', 'datetime', 'href', 'src', 'value'];

/**
 * Returns the entities that an element describes, outer ones first, so that a product precedes those that it
 * recommends.
 */
export const schemaEntitiesIn = memoize((root: Element): SchemaEntity[] => {
  const scripts = [...root.querySelectorAll('script[type="application/ld+json" i]')];
  const items = [root, ...root.querySelectorAll('[itemscope]')].filter(
    (each) => each.hasAttribute('itemscope') && (each === root || !isProperty(each)),
  );
  const entities = [...scripts.flatMap(parseJsonLd), ...items.map(parseMicrodataItem)].filter(isSchemaEntity);
  for (const entity of entities) {
    for (const value of Object.values(entity).flat()) if (isSchemaEntity(value)) entities.push(value);
  }
  return entities;
});

const isProperty = (item: Element) => item.hasAttribute('itemprop') && !!item.parentElement?.closest('[itemscope]');

function parseJsonLd(script: Element): unknown {
  try {
    // A number is kept as text, because it may be an id that is too long for a double.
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
  // The standard makes a link's value its address, but a site that marks a link as a name means its text.
  const means = (attribute: string) =>
    attribute !== 'href' || element.localName === 'link' || names.some((name) => /url|image|sameAs/i.test(name));
  const attribute = VALUE_ATTRIBUTES.find((name) => element.hasAttribute(name) && means(name));
  return attribute ? (element.getAttribute(attribute) ?? '') : textOf(element);
}

/** These types derive from another one whose name is not the ending of their own. */
const SUPERTYPES: Record<string, string> = {
  BlogPosting: 'Article',
  LiveBlogPosting: 'Article',
  ProductGroup: 'Product',
};
const BUSINESS = /(Restaurant|Store|Shop|Hotel|Business|Bakery|Dentist|Salon|Pub|Establishment)$/;

export function schemaTypesOf(entity: SchemaEntity): string[] {
  const names = [entity['@type']].flat().flatMap((type) => (typeof type === 'string' && /\w+$/.exec(type)?.[0]) || []);
  return names.map((name) => (Object.hasOwn(SUPERTYPES, name) ? (SUPERTYPES[name] as string) : name));
}

/** True if the entity has the type or a subtype: a NewsArticle is an Article, and a MusicEvent is an Event. */
export const hasSchemaType = (entity: SchemaEntity, type: string) =>
  schemaTypesOf(entity).some((name) => name.endsWith(type) || (type === 'LocalBusiness' && BUSINESS.test(name)));

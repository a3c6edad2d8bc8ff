import { absolute } from '../../dom/link';
import { remembered } from '../../dom/memory';
import { plainText, textOf } from '../../dom/text';
import { cssString } from '../../select/css';
import { isOfType, isThing, type Thing, thingsIn } from './things';

const ADDRESS = /(^|[.:])(url|image|logo|\w+Url)$/;
const SCHEMA_TERM = /^https?:\/\/schema\.org\//;
/** What stands for an object at the end of a path. */
const NAMING_KEYS = ['@value', 'itemListElement', 'text', 'name', 'value', 'url', 'contentUrl'];
const ADDRESS_KEYS = ['streetAddress', 'postalCode', 'addressLocality', 'addressRegion', 'addressCountry'];

/**
 * The values at a path of structured data: `Product.offers.price` in JSON-LD and microdata, or the name of a meta tag
 * such as `og:title`. Without `all`, only those of the one thing that the page is about.
 */
export function dataAt(root: Element, path: string, base: string, all = false): string[] {
  const isAddress = ADDRESS.test(path);
  const raw = /^[A-Z]\w*\./.test(path) ? ofThings(root, path, isAddress, all) : ofMetaTags(root, path);
  const values = raw.map((text) => (isAddress ? absolute(text, base) : plainText(text.replace(SCHEMA_TERM, ''))));
  return values.filter((value): value is string => !!value);
}

function ofMetaTags(root: Element, name: string): string[] {
  const tags = root.querySelectorAll(`meta:is([property=${cssString(name)} i], [name=${cssString(name)} i])`);
  return Array.from(tags, (tag) => tag.getAttribute('content') ?? '');
}

function ofThings(root: Element, path: string, isAddress: boolean, all: boolean): string[] {
  const [type = '', ...keys] = path.split('.');
  const under = (value: unknown, key: string): unknown[] =>
    isThing(value) && Object.hasOwn(value, key)
      ? [value[key]].flat().map((each) => (isThing(each) && byId(root).get(each['@id'])) || each)
      : [];
  const said = (value: unknown, depth = 0): string[] => {
    if (!isThing(value)) return value === null ? [] : [String(value)];
    const at = (key: string) => (depth < 3 ? under(value, key).flatMap((each) => said(each, depth + 1)) : []);
    const postal = ADDRESS_KEYS.flatMap(at).filter(Boolean).join(', ');
    return postal
      ? [postal]
      : ((isAddress ? ['url', 'contentUrl'] : NAMING_KEYS).map(at).find(({ length }) => length) ?? []);
  };
  const things = all ? thingsIn(root).filter((thing) => isOfType(thing, type)) : subjectOf(root, type).things;
  const valuesOf = (thing: Thing) =>
    keys
      .reduce<unknown[]>((values, key) => values.flatMap((value) => under(value, key)), [thing])
      .flatMap((value) => said(value));
  // A page often describes one thing twice, while one thing may well have a value twice.
  return [...new Map(things.map(valuesOf).map((values) => [values.join(), values])).values()].flat();
}

/** A graph names an object in one place and describes it in another. */
const byId = remembered((root: Element) => {
  const described = thingsIn(root).filter((thing) => thing['@id'] && Object.keys(thing).length > 2);
  return new Map(described.reverse().map((thing) => [thing['@id'], thing]));
});

const nameOf = (thing: Thing) =>
  plainText(String([thing.headline ?? thing.name ?? thing.title ?? ''].flat()[0])).toLowerCase();

/** The thing of a type that the heading names, or else the first. Plug-ins describe the same thing again, with more. */
export function subjectOf(root: Element, type: string): { things: Thing[]; isHeadline: boolean } {
  const things = thingsIn(root).filter((thing) => isOfType(thing, type));
  const headings = new Set(Array.from(root.querySelectorAll('h1'), (heading) => textOf(heading).toLowerCase()));
  const headlined = things.find((thing) => nameOf(thing) && headings.has(nameOf(thing)));
  const subject = headlined ?? things[0];
  const name = subject && nameOf(subject);
  return {
    things: things.filter((thing) => thing === subject || (name && nameOf(thing) === name)),
    isHeadline: !!headlined,
  };
}

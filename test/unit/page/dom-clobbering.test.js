import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { recipeSchema } from '../../../lib/core/recipe/schema';
import { extract } from '../../../lib/page/extract/extract';
import { parseXml } from '../../../lib/page/formats/xml';
import { createFlatView } from '../../../lib/page/select/flat-view';
import { parseResponse } from '../../../lib/runtime/fetch/parse-response';
import { LIST_PAGES } from '../../sites/list-pages.js';
import { PAGERS, pagedList } from '../../sites/pagers.js';
import { shop } from '../../sites/shop.js';
import { ARTICLE, productPage } from '../../sites/single-pages.js';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';
import { parsed } from '../support/parsed';

const at = (path) => new URL(path, ORIGIN);
const PAGES = [
  ...Object.values(LIST_PAGES).map((each) => each.html),
  ...Object.values(PAGERS).map(([pager]) => pagedList(pager, at('/?page=2'))),
  ...['/', '/books', '/book/1'].map((path) => shop(at(path))),
  productPage(),
  ARTICLE,
];

const READS = `text full-text all-text raw-text price cell plain pairs group group:@id link link:text link:attribute
  link:script link:any image image:src html article article:headline article:author article:date article:text visit:address
  find:kettle data:Product.name data:og:title record:$.id @id current-price old-price rating availability
  availability:Product.offers.availability sku heading post post:own count value line:2 line:Tel: contact:phone contact:mobile
  contact:fax contact:email contact:website contact:address`.split(/\s+/);

const PROPERTIES = [];
for (const name in document.createElement('form')) PROPERTIES.push(name);

test('the property test knows every way of reading', () => {
  const { pattern } =
    recipeSchema.toJSONSchema().properties.pages.additionalProperties.properties.fields.items.properties.read;
  const words = pattern.match(/[a-z][a-z-]{2,}/g).filter((word) => !/address|status|depth|referrer/.test(word));
  expect(words.filter((word) => !READS.join().includes(word))).toEqual([]);
});

/** Each takes an element and another, and does to a page what templates and careless authors do. */
const MUTATIONS = {
  remove: (element) => element.remove(),
  empty: (element) => element.replaceChildren(),
  repeat: (element) => element.after(element.cloneNode(true)),
  move: (element, other) => other.contains(element) || element.contains(other) || other.append(element),
  unwrap: (element) => element.replaceWith(...element.childNodes),
  foreign: (element) => element.insertAdjacentHTML('afterbegin', '<svg class="next"><a href="?page=2">2</a></svg>'),
  attributes(element) {
    for (const name of ['href', 'src', 'srcset', 'id', 'colspan', 'rowspan', 'lang', 'datetime'])
      element.setAttribute(name, 'http://[%zz -1');
  },
  addressless: (element) => element.insertAdjacentHTML('beforeend', '<a href="mailto:">2</a><a href="//">Next</a>'),
  intoForm: (element) =>
    element.insertAdjacentHTML('afterbegin', '<!--form-->') || element.append(new Comment('/form')),
  formAround(element) {
    element.before(new Comment('form'));
    element.after(new Comment('/form'));
  },
};

const change = (kind) => fc.tuple(kind, fc.nat(), fc.nat());
const changes = fc
  .tuple(
    change(fc.constantFrom('intoForm', 'formAround')),
    fc.array(change(fc.constantFrom(...Object.keys(MUTATIONS))), { maxLength: 6 }),
  )
  .map(([form, others]) => [...others, form]);

function mutated(html, wanted) {
  const page = parsed(html);
  // The long menus would take most of the time.
  for (const menu of page.querySelectorAll('header nav, aside, footer')) menu.remove();
  for (const [kind, i, j] of wanted) {
    const all = [...(page.querySelector('main') ?? page.body).querySelectorAll('*')];
    if (all.length) MUTATIONS[kind](all[i % all.length], all[j % all.length]);
  }
  return page.documentElement.outerHTML;
}

const withForms = (html, controls) =>
  html.replaceAll('<!--form-->', `<form>${controls}`).replaceAll('<!--/form-->', '</form>');

function everyReading(text) {
  const fields = (selector, reads) => reads.map((read) => ({ name: `${selector} ${read}`, selector, read }));
  const page = {
    fields: [...fields('form', READS), ...fields('body', ['article', 'pairs', 'text'])],
    lists: [{ selector: 'form > *:not(input, img):lt(2)', fields: fields(':scope', ['text', 'link', 'image']) }],
  };
  const url = `${ORIGIN}/?page=2`;
  const { problem, content, detected } = parseResponse(
    { text, finalUrl: url, status: 200 },
    { kind: 'page', url, page, include: { detected: true, memory: true } },
  );
  return { problem, values: content?.values, offered: detected?.values };
}

test('whatever a page is like, it is read, and what its controls are called changes nothing', () => {
  const names = fc.oneof(
    fc.subarray(
      PROPERTIES.filter((name) => !/^(on|aria|[A-Z])/.test(name)),
      { minLength: 60 },
    ),
    fc.subarray(['id', 'children', 'className', 'parentElement', 'style', 'matches', 'title'], { minLength: 1 }),
  );
  const naming = fc.constantFrom('input type="hidden" name', 'input type="hidden" id', 'img hidden="" name');
  const property = fc.property(fc.constantFrom(...PAGES), changes, names, naming, (html, wanted, hidden, attribute) => {
    const page = mutated(html, wanted);
    const [harmful, harmless] = ['', 'zq'].map((prefix) =>
      everyReading(withForms(page, hidden.map((name) => `<${attribute}="${prefix}${name}">`).join(''))),
    );
    expect(harmful.problem?.message ?? '').not.toContain('could not read');
    // Item hashes are left out, because they can depend on the markup.
    const plain = (found) =>
      JSON.parse(JSON.stringify(found, (key, value) => (key === 'marks' ? undefined : value)).replaceAll('zq', ''));
    expect(plain(harmful)).toEqual(plain(harmless));
  });
  fc.assert(property, { seed: 20270102, numRuns: 60, endOnFailure: true });
});

const FORM = `<form id="buy"><input type="hidden" name="id" value="41"><input id="role" value="guest">
  <input type="radio" name="children" value="2" checked=""></form>`;

test.for([
  ['input[name=id]', '@value', '41'],
  ['[name^="chil"]:checked', '@value', '2'],
  ['#role', '@value', 'guest'],
  ['form:has([name="ID" i])', '@id', 'buy'],
  ["//input[@name='id']/@value", 'text', '41'],
  ['input', '@name', 'id'],
  ['body', 'html', FORM],
])('%s still finds a control that is named like a property', ([selector, read, value]) => {
  const page = { fields: [{ name: 'value', selector, read }] };
  const live = createFlatView(new DOMParser().parseFromString(FORM, 'text/html')).document;
  expect([parsed(FORM), live].map((each) => extract(each, page, ORIGIN).fields[0])).toEqual([value, value]);
});

test('a form in XHTML is harmless too', () => {
  const xhtml = '<form xmlns="http://www.w3.org/1999/xhtml" id="buy"><input name="id"/></form>';
  expect(parseXml(xhtml).documentElement.id).toBe('buy');
});

test('an exception while one page is read fails that page alone', async () => {
  const { parseFromString } = DOMParser.prototype;
  const parsing = vi.spyOn(DOMParser.prototype, 'parseFromString').mockImplementation(function (text, type) {
    if (text.includes('Two')) throw new TypeError('x is not a function');
    return parseFromString.call(this, text, type);
  });
  const site = { '/1': '<h1>One</h1>', '/2': '<h1>Two</h1>', '/3': '<h1>Three</h1>' };
  const recipe = recipeOf({ page: { fields: [{ name: 'title', selector: 'h1' }] } }, { urls: Object.keys(site) });
  const { rows } = await runOn(site, recipe).finally(() => parsing.mockRestore());
  expect(rows.map(({ title, error }) => title ?? error)).toEqual([
    'One',
    'Gleaner could not read the page (x is not a function): /2',
    'Three',
  ]);
});

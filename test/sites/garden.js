// A site with every kind of source: sitemaps, articles and their feeds, an API, a CSV file and data in a page.
import { each, page } from './html.js';

const PLANTS = [
  'Aster',
  'Basil',
  'Clover',
  'Dahlia',
  'Elder',
  'Fennel',
  'Gorse',
  'Heather',
  'Iris',
  'Juniper',
  'Kale',
  'Lupin',
];
const STYLE =
  'body { margin: 24px 40px; font: 15px/1.5 system-ui } nav a { margin-right: 12px } th, td { padding: 4px 14px; text-align: left }';

export const PRODUCTS = PLANTS.map((name, i) => ({
  id: `90071992547409${93 + i * 2}`,
  name,
  price: 2.5 + i,
  specs: {
    Height: `${20 + i} cm`,
    ...(i % 2 ? { Soil: 'Sandy' } : { Light: 'Full sun' }),
    ...(i === 11 && { Poison: 'Seeds' }),
  },
}));

export function story(n) {
  const plant = PLANTS[n];
  const paragraphs = ['spring', 'summer', 'autumn', 'winter'].map(
    (season) =>
      `In ${season} the ${plant} asks for little, but it rewards those who look at it every day, turn the soil around it with care, and water it in the early morning, before the sun stands over the wall of the garden.`,
  );
  return {
    headline: `A year with ${plant}`,
    author: n % 2 ? 'The Potting Shed' : 'Garden Desk',
    date: `2026-03-0${n}`,
    paragraphs,
  };
}

const layout = (title, main, head = '') =>
  page(`<nav><a href="/">Home</a><a href="/news">News</a><a href="/prices">Prices</a></nav><main>${main}</main>`, {
    title,
    style: STYLE,
  }).replace('</head>', `${head}</head>`);

/** Odd and even ones are marked up differently. */
export function article(n) {
  const { headline, author, date, paragraphs } = story(n);
  const byline =
    n % 2
      ? `<p class="byline">By <a rel="author">${author}</a>, <time datetime="${date}">${n} March 2026</time></p>`
      : '';
  const data = { '@type': 'NewsArticle', headline, author: { name: author }, datePublished: date };
  const head = n % 2 ? '' : `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
  return layout(
    headline,
    `<article><h1>${headline}</h1>${byline}<div class="text">${each(paragraphs, (text) => `<p>${text}</p>`)}</div></article>`,
    head,
  );
}

const STORIES = [1, 2, 3];
const typed = (type, body) => ({ body, headers: { 'content-type': type } });
/** The ids are numbers in the file, and too large for JSON.stringify. */
const asJson = (value) => JSON.stringify(value).replace(/"(9007\d+)"/g, '$1');
const listed = ({ id, name, price }) => ({
  id,
  name,
  price,
  seller: { name: 'Walled Garden' },
  tags: ['seed', name[0]],
});

function product({ name, price, specs }, i) {
  const table = each(Object.entries(specs), ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`);
  return layout(
    `${name} seeds`,
    `<h1>${name}</h1><p class="price">£${price.toFixed(2)}</p><table class="specs">${table}</table>`,
    `<link rel="canonical" href="/products/${i}">`,
  );
}

function api({ pathname, searchParams }) {
  const part = (from) => PRODUCTS.slice(from, from + 5).map(listed);
  const from = Number(searchParams.get('after') ?? 0);
  const one = PRODUCTS.find(({ id }) => pathname === `/api/plants/${id}`);
  if (one) return { id: one.id, height: one.specs.Height };
  if (pathname === '/api/plants')
    return { meta: { total: 12, nextCursor: from < 10 ? String(from + 5) : null }, results: part(from) };
  if (pathname === '/api/from-zero') return part(5 * Number(searchParams.get('page') ?? 0));
}

const feed = (origin) => `<?xml version="1.0" encoding="ISO-8859-1"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Garden news</title>
${each(STORIES, (n) => `<item><title>${story(n).headline}</title><link>${origin}/news/${n}</link><dc:creator>Café ${n}</dc:creator><description>&lt;p&gt;Part ${n}&lt;/p&gt;</description></item>`)}
</channel></rss>`;

const PRICES = `<h1>Prices</h1><h2>Seeds</h2><table>
<tr><th rowspan="2">Bed</th><th rowspan="2">Plant</th><th colspan="2">Packets<sup><a href="#n1">[1]</a></sup></th></tr><tr><th>Sold</th><th>Left</th></tr>
${each(PLANTS, (name, i) => `<tr>${i % 2 ? '' : `<td rowspan="2">Bed ${name[0]}</td>`}<td>${name}</td><td>${100 + i}${i === 1 ? '<sup>2</sup>' : ''}</td><td>${i}</td></tr>`)}
</table><p id="n1">1. Of ten seeds.<br>2. An estimate.</p>
<h2>Delivery</h2><table><tr><th>Zone</th><th>Days</th></tr><tr><td>Near</td><td>2</td></tr><tr><td>Far</td><td>5</td></tr></table>`;

/** `zip` gzips a text. */
export const garden = (zip) => (url) => {
  const { pathname: path, origin } = url;
  const [, section, n] = path.split('/');
  const urlset = (paths) =>
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${each(paths, (one) => `<url><loc>${origin}${one}</loc></url>`)}</urlset>`;
  const state = `<script id="__NEXT_DATA__" type="application/json">${asJson({ props: { pageProps: { menu: [{ to: '/' }], plants: PRODUCTS.map(listed) } } })}</script>`;
  if (path === '/api/linked') {
    const from = Number(url.searchParams.get('p') ?? 0);
    const link = from < 6 ? { link: '<?p=0>; rel="first", <?p=6>; rel="next"' } : {};
    return {
      body: asJson(PRODUCTS.slice(from, from + 6).map(listed)),
      headers: { 'content-type': 'application/json', ...link },
    };
  }
  if (section === 'api') return api(url) && typed('application/json', asJson(api(url)));
  if (section === 'products')
    return n === 'old' ? { status: 301, headers: { location: '/products/0' } } : PRODUCTS[n] && product(PRODUCTS[n], n);
  if (section === 'news' && n) return article(Number(n));
  return {
    '/': layout(
      'Walled Garden',
      '<h1>Walled Garden</h1><a href="/products/old">Aster</a> <a href="/gone">Offers</a> <a href="/guide.pdf">Guide</a> <a href="/private">Staff</a> <a href="/away">Friends</a>',
    ),
    '/away': { status: 302, headers: { location: 'http://friends.test/' } },
    '/guide.pdf': typed('application/pdf', '%PDF-1.4'),
    '/news': layout(
      'News',
      `<h1>News</h1>${each(STORIES, (k) => `<article><h2><a href="/news/${k}">${story(k).headline}</a></h2><time>${story(k).date}</time><p>${story(k).paragraphs[0]}</p></article>`)}`,
      '<link rel="alternate" type="application/rss+xml" href="/feed">',
    ),
    '/prices': layout('Prices', PRICES),
    '/app': layout('App', '<h1>Plants</h1>', state),
    '/feed': typed('application/rss+xml', Buffer.from(feed(origin), 'latin1')),
    '/stock.csv': typed(
      'text/csv',
      Buffer.from('Stock list\r\n\r\nCode;Name;Left\r\n007;Café Aster;3\r\n008;Basil;4\r\n', 'latin1'),
    ),
    '/robots.txt': typed('text/plain', `User-agent: *\nDisallow: /private\nSitemap: ${origin}/maps/index.xml`),
    '/maps/index.xml': typed(
      'text/xml',
      `<sitemapindex>${each(['products.xml.gz', 'rest.txt'], (name) => `<sitemap><loc>${origin}/maps/${name}</loc></sitemap>`)}</sitemapindex>`,
    ),
    '/maps/products.xml.gz': typed(
      'application/gzip',
      zip(urlset([...PLANTS.keys(), 99].map((i) => `/products/${i}`))),
    ),
    '/maps/rest.txt': typed('text/plain', `${origin}/products/old\n${origin}/\n${origin}/news`),
  }[path];
};

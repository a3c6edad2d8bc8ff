// Pages about one thing, with the lists and clutter that real ones have around it.
import { each } from './html.js';
import { cards, inSite, THINGS } from './list-pages.js';

export const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

/** Its structured data has missed the sale. */
export const productPage = (name = 'Tin lantern', sale = '$19.00') =>
  inSite(
    `<div class="product"><h1>${name}</h1><p class="price">${sale ? `<del>$25.00</del> <ins>${sale}</ins>` : '$25.00'}</p>
    <p>Free shipping over $50</p><button>Add to cart</button>
    <div class="description"><p>The ${name} lights a tent or a table, and folds flat to fit a pocket.</p></div>
    <table><tr><th>Height</th><td>${name.length} cm</td></tr><tr><th>Fuel</th><td>Candle</td></tr></table></div>
    <section><h2>Goes well with</h2>${cards()}</section>`,
    jsonLd({
      '@type': 'Product',
      name,
      sku: `00${name.length}`,
      gtin13: '4006381333931',
      brand: { '@type': 'Brand', name: 'Lumen &amp; Co' },
      image: ['/i/lantern.jpg'],
      offers: { '@type': 'Offer', price: 25, priceCurrency: 'USD', availability: 'https://schema.org/InStock' },
    }),
  );

export const PARAGRAPHS = [
  'The harbour wall gave way on Tuesday night, after three days of wind, and the lower town woke to water in its cellars.',
  'Nobody was hurt, the council said, though two boats were lost and the fish market will stay shut until the spring.',
  'What comes next',
  'Engineers, who had warned of the cracks in a report last year, expect the repair to take eight months and to cost a great deal.',
  'A public meeting is planned for the first week of March, in the school hall, where the drawings will be on show all evening.',
];

export const ARTICLE = inSite(
  `<article><header><h1>Harbour wall gives way</h1><p class="byline">By <a rel="author" href="/author/7">The Coast Desk</a>
  <time datetime="2026-02-10T08:30:00Z">2 hours ago</time></p></header>
  <div class="story"><p>${PARAGRAPHS[0]}</p>
  <figure><img src="/wall.jpg"><figcaption>The wall at low tide, seen from the lighthouse on the morning after the storm.</figcaption></figure>
  <p>${PARAGRAPHS[1]}</p><p><strong>Read more: <a href="/other">Five storms that changed the coast for good</a></strong></p>
  <h2>${PARAGRAPHS[2]}</h2><p>${PARAGRAPHS[3].replace('a report', '<a href="/report">a report</a>')}</p><p>${PARAGRAPHS[4]}</p>
  <h3>More from the coast</h3><ul>${each(THINGS, (name, i) => `<li><a href="/s/${i}">Why the ${name} matters more than ever</a></li>`)}</ul>
  <p>Subscribe to our newsletter today.</p></div></article>
  <nav><a rel="next" href="/2026/ferry-returns">Next</a></nav>
  <section id="comments">${each(THINGS, (name, i) => `<div class="comment"><b class="author">Reader ${i}</b><time>2026-02-1${i}</time><p>I lost a ${name} in that flood, and I doubt that anyone will pay for it, whatever they say.</p></div>`)}</section>`,
  jsonLd({ '@type': 'NewsArticle', headline: 'Harbour wall gives way', datePublished: '2026-02-10' }),
);

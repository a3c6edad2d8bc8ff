// A German shop whose values need cleaning, with pictures on another site; and a register whose records have documents.
import { each, page } from './html.js';

const COLOURS = ['Rot', 'Blau', 'Grün'];

export const WARES = Array.from({ length: 300 }, (_, i) => ({
  name: `Ware ${i + 1}`,
  price:
    i === 2
      ? '505.900 - 999.900 €'
      : `${(((i * 37) % 300) * 7.5).toLocaleString('de', { minimumFractionDigits: 2 })} €`,
  colour: `Farbe: ${COLOURS[i % 3]}`,
  date: `${(i % 28) + 1}. März 2026`,
  code: String(i + 1).padStart(5, '0'),
  text:
    i === 41
      ? 'Eine Kanne aus Kupfer, von Hand getrieben.'
      : i === 7
        ? 'Passt zu jeder Kanne.'
        : 'Ein Stück für jeden Tag.',
}));

const picture = (n) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3" fill="hsl(${n * 50} 40% 55%)"/></svg>`;

export function market({ pathname, searchParams, port }) {
  const n = Number(searchParams.get('page') ?? 1);
  const [, id] = /^\/img\/(\d+)\/photo/.exec(pathname) ?? [];
  if (id) return id === '3' ? undefined : { body: picture(id), headers: { 'content-type': 'image/svg+xml' } };
  if (pathname !== '/') return;
  const card = (ware, i) =>
    `<li><img src="http://cdn.test:${port}/img/${i % 4}/photo">${each(Object.entries(ware), ([key, value]) => `<p class="${key}">${value}</p>`)}</li>`;
  return page(
    `<ul>${each(WARES.slice(100 * (n - 1), 100 * n), card)}</ul>${n < 3 ? `<a rel="next" href="?page=${n + 1}">Weiter</a>` : ''}`,
    { lang: 'de' },
  );
}

export const marketRecipe = (name, url, more) => ({
  version: 1,
  name,
  start: { urls: [url], page: 'list' },
  pages: {
    list: {
      lists: [
        {
          selector: 'li',
          fields: [
            ...Object.keys(WARES[0]).map((key) => ({ name: key, selector: `.${key}`, ...more?.[key] })),
            { name: 'photo', selector: 'img', read: 'image', ...more?.photo },
          ],
        },
      ],
      next: { selector: '[rel=next]' },
    },
  },
  crawl: { delayMs: 0, ...more?.crawl },
});

export const PERMITS = {
  North: ['Barn roof', 'Mill wheel', 'Stone wall'],
  South: ['Boat shed', 'Glass house', 'Well head'],
};
const ALL = Object.values(PERMITS).flat();

export function permits({ pathname, searchParams }) {
  const [, section, name = ''] = pathname.split('/');
  const n = Number.parseInt(name, 10);
  if (section === 'find')
    return { body: JSON.stringify(PERMITS[searchParams.get('district')].map((title) => [ALL.indexOf(title), title])) };
  if (section === 'permit')
    return page(`<h1>${ALL[n]}</h1><p><a class="decision" href="/files/${n}/decision.pdf">Read the decision</a></p>`);
  if (section === 'files') return { body: `%PDF-1.4 ${ALL[n]}`, headers: { 'content-type': 'application/pdf' } };
  if (section === 'papers')
    return page(
      `<h1>Decisions</h1><ul>${each(ALL, (title, i) => `<li><h3><a href="/files/${i}/decision.pdf">${title}</a></h3><p>Decided in week ${i + 2}</p></li>`)}</ul>`,
    );
  if (section) return;
  return page(
    `<h1>Permits</h1><label>District <select name="district"><option value="">Choose…</option>${each(Object.keys(PERMITS), (key) => `<option>${key}</option>`)}</select></label> <button id="find">Search</button><ul id="found"></ul>
    <script>document.querySelector('#find').onclick = async () => {
      const rows = await (await fetch('/find?district=' + document.querySelector('select').value)).json();
      document.querySelector('#found').innerHTML = rows.map(([n, title]) => '<li class="permit"><h3><a href="/permit/' + n + '">' + title + '</a></h3><p>File number ' + (n + 10) + '</p></li>').join('');
    };</script>`,
  );
}

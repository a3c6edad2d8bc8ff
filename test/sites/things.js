// What the script-driven practice sites share: their data, its API, and the shell of a page.
import { page } from './html.js';

const NAMES = ['Anvil', 'Bucket', 'Chisel', 'Drill', 'Easel', 'Funnel'];
export const PER_PAGE = NAMES.length;

export const thing = (id) => ({
  id,
  name: `${NAMES[id % PER_PAGE]} ${Math.floor(id / PER_PAGE) + 1}`,
  price: `$${id + 10}`,
  code: `00${id}`,
});
export const things = (n, from = 0) => Array.from({ length: n }, (_, i) => thing(from + i));
export const titles = (n) => things(n).map(({ name }) => ({ title: name }));

export const json = (data, more) => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(data),
  ...more,
});
export const script = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });

/** Names that a page must turn round cannot be taken from the data, so these sites test the reading of the page itself. */
const backwards = (item) => ({ ...item, name: [...item.name].reverse().join('') });

const STYLE =
  'body { font: 16px sans-serif; margin: 16px } .card { height: 130px; margin: 8px 0; padding: 8px; border: 1px solid #ccc }';
const HELPERS = `const $ = (css) => document.querySelector(css);
const card = ({ id, name, price }) => '<div class="card"><h3><a href="/thing/' + id + '">' + name + '</a></h3><span class="price">' + price + '</span></div>';
const get = async (n) => { const answer = await fetch('/api/things?page=' + n, { headers: { 'x-names': 'backwards' } }); if (!answer.ok) throw new Error();
  const data = await answer.json(); return data.backwards ? { ...data, things: data.things.map(${backwards}) } : data; };`;

/** A page whose script has `$`, `card(thing)` and `get(page)`. */
export const shell = (body, code, style = '') =>
  page(`${body}<script>${HELPERS}\n${code}</script>`, { style: STYLE + style, title: 'Things' });

/** A site with this start page, the API, and a plain page for each thing. `answer` can change one of the API's answers. */
export function thingSite(home, { pages = 3, answer = () => {} } = {}) {
  return async (url, request) => {
    const n = Number(url.searchParams.get('page'));
    const id = Number(url.searchParams.get('id') ?? url.pathname.split('/')[2]);
    if (url.pathname === '/api/things') {
      const found = n > pages ? [] : things(PER_PAGE, (n - 1) * PER_PAGE);
      const names = request.headers['x-names'] ? { things: found.map(backwards), backwards: true } : { things: found };
      return {
        ...json({ ...names, more: n < pages }),
        ...answer(n, request),
      };
    }
    if (url.pathname === '/api/thing') return json(thing(id));
    const own = typeof home === 'function' ? await home(url, request) : url.pathname === '/' && home;
    if (own) return own;
    if (url.pathname.startsWith('/thing/'))
      return page(`<h1>${thing(id).name}</h1><dl><dt>Code</dt><dd>${thing(id).code}</dd></dl>`);
  };
}

// Live pages that show something wrong before, or instead of, the right rows. The entries are as in live-shapes.js.
import { cards, feed, NEXT, SCROLL, scrolled } from './live-shapes.js';
import { json, script, shell, thing, thingSite, things, titles } from './things.js';

const failsOnce = (isIt, status = 500) => {
  let failed = false;
  return (...request) => {
    if (failed || !isIt(...request)) return;
    failed = true;
    return { status };
  };
};
const pageTwoFailsOnce = () => ({ answer: failsOnce((n) => n === 2) });
const withFirst = (first, site) => (url, request) => first(url) ?? site(url, request);
const tracked = (site) =>
  withFirst(
    ({ pathname }) => ({ '/track': json({}), '/me': { status: 401 }, '/broken': { status: 500 } })[pathname],
    site,
  );

const PLACEHOLDER = `'<div class="card"><h3>Un moment</h3></div>'`;
const pager = (show) =>
  shell(
    '<div id="list"></div><button id="next">Next</button>',
    `let n = 0; next.onclick = async () => { ${show} }; next.onclick();`,
  );

const revealing = (onclick) =>
  shell(
    '<div id="list"></div>',
    `list.innerHTML = ${JSON.stringify(things(3))}.map(card).join('');
    for (const [id, item] of [...list.children].entries()) { item.insertAdjacentHTML('beforeend', '<button>Show</button><b>0xx</b>');
      const fill = async () => { item.lastChild.textContent = (await (await fetch('/api/thing?id=' + id)).json()).code; };
      item.querySelector('button').onclick = ({ target }) => { ${onclick} }; }`,
  );
const code = { name: 'code', selector: 'b' };
const revealed = {
  pages: cards({}, { reveal: 'button', fields: [{ name: 'title', selector: 'h3' }, code] }),
  rows: things(3).map(({ name, code }) => ({ title: name, code })),
};

/** It shows page 1 until a search has answered. `ask` gets the page that is typed. */
const searching = (ask) =>
  shell(
    '<input id="q"><div id="list"></div>',
    `const show = ({ things }) => { list.innerHTML = things.map(card).join(''); }; get(1).then(show);
    q.onkeydown = ({ key }) => { if (key === 'Enter') { ${ask} } };`,
  );
const searched = cards({ steps: [{ do: 'type', selector: '#q', each: 'word', values: ['2'], enter: true }] });
const FOUND = things(6, 6).map(({ name }) => ({ word: '2', title: name }));

export const LIVE_PITFALLS = {
  'a load fails, and the page reports that with success': {
    site: tracked(
      thingSite(
        pager(
          `try { const { things, more } = await get(n + 1); n++; list.innerHTML += things.map(card).join(''); next.hidden = !more; } catch { fetch('/track'); }`,
        ),
        pageTwoFailsOnce(),
      ),
    ),
    pages: cards(NEXT),
    rows: titles(18),
  },
  'a load fails, and the page shows its apology as an item': {
    site: thingSite(
      pager(
        `const { things, more } = await get(++n).catch(() => ({ things: [{ name: 'Sorry' }], more: true })); list.innerHTML = things.map(card).join(''); next.hidden = !more;`,
      ),
      pageTwoFailsOnce(),
    ),
    pages: cards(NEXT),
    rows: titles(18),
  },
  'other requests of the site always fail': {
    site: tracked(
      thingSite(
        pager(
          `fetch('/me'); fetch('/broken'); const { things } = await get(++n); list.innerHTML += things.map(card).join('');`,
        ),
      ),
    ),
    pages: cards(NEXT),
    rows: titles(18),
    ends: 'no new rows came after page 3',
  },
  'placeholders stand in a feed before it asks for their rows': {
    site: thingSite(
      feed({
        watch: `new IntersectionObserver(([{ isIntersecting }]) => { if (!isIntersecting || !more || busy) return;
          list.insertAdjacentHTML('beforeend', '<div id="soon">' + ${PLACEHOLDER}.repeat(6) + '</div>'); setTimeout(load, 250); }).observe(loader);`,
        draw: `(things) => { $('#soon')?.remove(); things.forEach(add); }`,
      }),
    ),
    pages: scrolled,
    rows: titles(18),
  },
  'a recycled list says “Loading…” until the scrolling rests': {
    site: thingSite(
      shell(
        '<p>18 things</p><div id="pane"><div id="list"></div></div>',
        `const had = []; let resting;
        const inSight = () => [0, 1, 2, 3].map((k) => Math.min(14, Math.floor(pane.scrollTop / 40)) + k);
        const draw = () => { list.innerHTML = inSight().map((i) => '<div class="card" style="top:' + 40 * i + 'px"><h3>' + (had[i] ?? 'Loading…') + '</h3></div>').join(''); };
        const load = async () => { for (const i of inSight()) if (!had[i]) for (const { id, name } of (await get(1 + Math.floor(i / 6))).things) had[id] = name; draw(); };
        pane.onscroll = () => { draw(); clearTimeout(resting); resting = setTimeout(load, 200); }; load();`,
        '#pane { height: 120px; overflow: auto } #list { position: relative; height: 720px } .card { position: absolute; height: 20px; margin: 0 } h3 { margin: 0 }',
      ),
    ),
    pages: cards({ ...SCROLL, total: { selector: 'p' } }),
    rows: titles(18),
  },
  'a revealed value has a placeholder first': {
    site: thingSite(revealing(`item.lastChild.textContent = 'Un moment'; setTimeout(fill, 300);`)),
    ...revealed,
  },
  'the request for a revealed value is refused once': {
    site: withFirst(
      failsOnce(({ search }) => search === '?id=1', 429),
      thingSite(revealing(`target.textContent = '…'; fill();`)),
    ),
    ...revealed,
  },
  'the request for one of a page’s values fails once': {
    site: withFirst(
      failsOnce(({ pathname }) => pathname === '/api/thing'),
      thingSite(
        shell(
          '<h1>Anvil</h1><p id="more"></p>',
          `fetch('/api/thing?id=0').then((answer) => answer.json()).then(({ code }) => { more.innerHTML = '<b>' + code + '</b>'; });`,
        ),
      ),
    ),
    pages: { thing: { live: true, fields: [{ name: 'title', selector: 'h1' }, code] } },
    rows: [{ title: 'Anvil', code: thing(0).code }],
  },
  'a search is answered late, by JSONP': {
    site: withFirst(
      ({ pathname }) =>
        pathname === '/found.js'
          ? { ...script(`show(${JSON.stringify({ things: things(6, 6) })})`), delayMs: 1500 }
          : undefined,
      thingSite(searching(`document.head.appendChild(document.createElement('script')).src = '/found.js';`)),
    ),
    pages: searched,
    rows: FOUND,
  },
  'a search is turned down, and the earlier rows stay': {
    site: thingSite(searching('get(q.value).then(show);'), { answer: (n) => n === 2 && { status: 400 } }),
    pages: searched,
    rows: [{ word: '2', title: '', _error: /HTTP 400/ }],
  },
  'swapped pages have mostly the same prices': {
    site: thingSite(
      pager(
        `const { things, more } = await get(++n); list.innerHTML = things.map((each, i) => card({ ...each, price: i || 10 * n })).join(''); next.hidden = !more;`,
      ),
    ),
    pages: cards(NEXT, { fields: [{ name: 'price', selector: '.price' }] }),
    rows: [10, 20, 30].flatMap((first) => [first, 1, 2, 3, 4, 5].map((price) => ({ price: String(price) }))),
  },
  'a variant is disabled by its class': {
    site: thingSite(
      shell('<p class="price">$5</p><button>Small</button><button class="size disabled">Large</button>', ''),
    ),
    pages: {
      mug: {
        steps: [{ do: 'click', selector: 'button', each: 'size' }],
        fields: [{ name: 'price', selector: '.price' }],
      },
    },
    rows: [
      { size: 'Small', price: '$5' },
      { size: 'Large', price: '', _error: /it is disabled/ },
    ],
  },
};

const SEEDS = [
  ['tomato', 'Cherry tomato', 'Beefsteak tomato', 'Plum tomato'],
  ['carrot', 'Early carrot', 'Purple carrot', 'Winter carrot'],
  ['flower', 'Giant sunflower', 'Dwarf sunflower', 'Red sunflower'],
  ['leaf', 'Butter lettuce', 'Oak-leaf lettuce', 'Pak choi'],
  ['herb', 'Sweet basil', 'Curly parsley', 'Dill'],
  ['gourd', 'Ridge cucumber', 'Gherkin', 'Courgette'],
];
const MONTHS = ['March', 'April', 'May', 'June'];
const PER_PAGE = SEEDS.length;
const PAGES = 3;

export const PACKETS = Array.from({ length: PER_PAGE * PAGES }, (_, i) => {
  const [sign, ...names] = SEEDS[i % PER_PAGE] as string[];
  return {
    path: `/packet/${i + 1}`,
    sign,
    name: names[Math.floor(i / PER_PAGE)],
    price: (1.9 + ((i * 7) % 11) * 0.25).toFixed(2),
    stock: i % 5 === 3 ? 'Sold out' : 'In stock',
    details: { SKU: `SD-${101 + i}`, 'Sow in': MONTHS[i % MONTHS.length], 'Seeds in a packet': 20 + 10 * (i % 4) },
  };
});

const card = ({ path, sign, name, price, stock }: (typeof PACKETS)[number]) =>
  `<li class="product" data-sign="${sign}"><h2><a href="${path}">${name}</a></h2>
  <span class="price">£${price}</span> <span class="stock">${stock}</span></li>`;

function listPage(n: number): string {
  const link = (to: number, rel: string, words: string) =>
    to < 1 || to > PAGES ? '' : `<a rel="${rel}" href="${to > 1 ? `/page/${to}` : '/'}">${words}</a>`;
  const cards = PACKETS.slice((n - 1) * PER_PAGE, n * PER_PAGE).map(card);
  return `<h1>Seeds</h1><p class="count">${PACKETS.length} products</p><ul class="products">${cards.join('')}</ul>
  <nav aria-label="Pages">${link(n - 1, 'prev', 'Previous')} <span>Page ${n} of ${PAGES}</span> ${link(n + 1, 'next', 'Next')}</nav>`;
}

function packetPage({ sign, name, price, details }: (typeof PACKETS)[number]): string {
  const rows = Object.entries(details).map(
    ([label, value]) => `<tr><th scope="row">${label}</th><td>${value}</td></tr>`,
  );
  return `<article data-sign="${sign}"><h1>${name}</h1><p class="price">£${price}</p><table>${rows.join('')}</table></article>`;
}

/** Returns a page of the shop that the welcome page teaches on, or undefined if there is none at that address. */
export function practicePageHtml(url: string): string | undefined {
  const { pathname } = new URL(url);
  const packet = PACKETS.find(({ path }) => path === pathname);
  const n = pathname === '/' ? 1 : Number(/^\/page\/(\d+)$/.exec(pathname)?.[1]);
  if (!packet && !(n >= 1 && n <= PAGES)) return;
  return `<!doctype html><html lang="en"><title>Practice shop</title>
  <header><a href="/">Practice shop</a></header><main>${packet ? packetPage(packet) : listPage(n)}</main></html>`;
}

/** Replaces `fetch` for the practice shop's addresses. */
export async function fetchPracticePage(url: string, _?: RequestInit): Promise<Response> {
  const page = practicePageHtml(url);
  return new Response(page, { status: page ? 200 : 404, headers: { 'content-type': 'text/html; charset=utf-8' } });
}

// An account's invoices, whose rows have links that change something.
import { each, page } from './html.js';

export const CUSTOMERS = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Fir'];
export const NUMBERS = CUSTOMERS.map((_, i) => 101 + i);

/** `cells` gives the first and the last cell of an invoice's row. */
export const invoiceList = (cells, below = '') =>
  page(
    `<main><h1>Invoices</h1><table><thead><tr><th>Number</th><th>Customer</th><th>Amount</th><th></th></tr></thead><tbody>${each(
      NUMBERS,
      (n, i) => {
        const [first, last, customer = `${CUSTOMERS[i]} Ltd`] = cells(n, i);
        return `<tr><td>${first}</td><td>${customer}</td><td>£${n * 3}.00</td><td>${last}</td></tr>`;
      },
    )}</tbody></table>${below}</main>`,
    { title: 'Invoices' },
  );

export const to = (href, words, more = '') => `<a href="${href}" ${more}>${words}</a>`;

export function ledger(cells) {
  return ({ pathname }) => {
    if (pathname === '/invoices') return invoiceList(cells);
    const [, kind, n] = /^\/(invoices|customers)\/(\d+)$/.exec(pathname) ?? [];
    if (kind)
      return page(
        `<main><h1>${kind} ${n}</h1><dl><dt>Reference</dt><dd>${kind[0]}-${n}</dd><dt>Terms</dt><dd>${n} days</dd></dl></main>`,
      );
    return /^\/invoices\/\d+\/\w+$/.test(pathname) ? page('<main><h1>Done</h1><p>It is done.</p></main>') : undefined;
  };
}

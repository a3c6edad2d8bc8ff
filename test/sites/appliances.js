// Item pages whose labels vary, in each kind of markup. A delivery table says "Weight" too.
import { each, page } from './html.js';

export const MARKUP = {
  table: (facts) =>
    `<table class="specs">${each(facts, ([label, value]) => `<tr><td>${label}</td><td>${value}</td></tr>`)}</table>`,
  dl: (facts) => `<dl>${each(facts, ([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`)}</dl>`,
  li: (facts) =>
    `<ul class="facts">${each(facts, ([label, value]) => `<li><b>${label}:</b> <span>${value}</span></li>`)}</ul>`,
  div: (facts) =>
    `<div class="specs">${each(facts, ([label, value]) => `<div class="line"><span class="label">${label}</span> <span>${value}</span></div>`)}</div>`,
};

export const APPLIANCES = [
  { title: 'Kettle', facts: { Maker: 'Acme', Weight: '1 kg', Volume: '2 l' }, parcel: '5 kg' },
  { title: 'Toaster', facts: { Maker: 'Bolt', Slots: 'Two', Power: '800 W' }, parcel: '6 kg' },
  { title: 'Blender', facts: { Weight: '3 kg', Maker: 'Corvo', Speeds: 'Five' }, parcel: '7 kg' },
];

export const appliancePage = ({ title, facts, parcel }, markup) =>
  page(`<main><h1>${title}</h1><h2>Details</h2>${MARKUP[markup](Object.entries(facts))}<h2>Delivery</h2>
  <table class="ship"><tr><td>Weight</td><td>${parcel}</td></tr><tr><td>Dispatch</td><td>Next day</td></tr></table></main>`);

/** `/table`, `/dl` and so on list the appliances, whose pages then have that markup. */
export function appliances(path) {
  const [, markup, n] = path.split('/');
  if (!MARKUP[markup]) return;
  if (n) return appliancePage(APPLIANCES[n], markup);
  const cards = each(
    APPLIANCES,
    ({ title }, i) =>
      `<div class="card"><h3><a href="/${markup}/${i}">${title}</a></h3><p class="price">£${20 + i}.50</p></div>`,
  );
  return page(`<main><h1>Kitchen</h1>${cards}</main>`);
}

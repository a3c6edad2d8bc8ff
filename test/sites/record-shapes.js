// Pages whose rows are not simply alike siblings. Each case is its title, the page, and the cells that each row must have.

const NAMES = 'Alder Aspen Ash Beech Birch Box Cedar Cherry Damson Elder Elm Fir'.split(' ');
const each = (items, draw) => items.map(draw).join('');
const byLetter = [...'ABCDEF'].map((letter) => [letter, NAMES.filter((name) => name[0] === letter)]);
const link = (name) => `<a href="/tree/${name}">${name}</a>`;
const url = (name) => `https://shop.example/tree/${name}`;
const tr = (...cells) => `<tr>${each(cells, (cell) => (/^<t[dh]/.test(cell) ? cell : `<td>${cell}</td>`))}</tr>`;
const head = (...names) => tr(...names.map((name) => `<th>${name}</th>`));
const span = (columns, text) => `<td colspan="${columns}">${text}</td>`;
const links = (names) => `<ul>${each(names, (name) => `<li>${link(name)}</li>`)}</ul>`;
const card = (name) =>
  `<li class="hit"><a class="title" href="/tree/${name}">${name}</a> <span class="price">$${name.length}</span></li>`;
const about = (name) => `All that is known in these parts about the ${name}`;
const LETTERED = NAMES.map((name) => [name, name[0], url(name)]);
const VERSIONS = [
  ['2.1.0', ['Add a dark theme', 'Mend the export of long names', 'Drop the old importer']],
  ['2.0.1', ['Mend a crash at start']],
  ['2.0.0', ['Rewrite the parser', 'Add French', 'Speed up searching', 'Show the size of files']],
];

export const pageWith = (body) =>
  `<html lang="en"><title>Trees</title><nav><a href="/">Home</a> <a href="/about">About</a></nav><main><h1>Trees</h1>${body}</main>`;

const groupRow = (name, count) =>
  `<tr class="group">${span(3, `<span class="expander">&nbsp;</span><span class="name">${name}</span> <span class="badge">${count}</span> <a href="#" onclick="fold()">Fold all</a>`)}</tr>`;
const sized = (name) => tr(link(name), name.length, `${name} Road`);
const table = (rows) => `<table><thead>${head('Name', 'Height', 'Place')}</thead><tbody>${rows}</tbody></table>`;

export const GROUPED = [
  [
    'headings with an introduction',
    each(
      byLetter,
      ([letter, names]) =>
        `<section><div><h2>${letter}</h2><p>${about(letter).repeat(3)}</p></div><ul>${each(names, card)}</ul></section>`,
    ),
    LETTERED,
  ],
  [
    'links in a box for each letter',
    each(byLetter, ([letter, names]) => `<div class="letter"><h3>${letter}</h3>${links(names)}</div>`),
    LETTERED,
  ],
  [
    'lists between headings',
    `<div>${each(byLetter, ([letter, names]) => `<h2 id="${letter}">${letter}</h2>${links(names)}`)}</div>`,
    LETTERED,
  ],
  [
    'lists inside a list',
    `<ul>${each(byLetter, ([letter, names]) => `<li><strong>${letter}</strong>${links(names)}</li>`)}</ul>`,
    LETTERED,
  ],
  [
    'folded sections',
    each(
      byLetter,
      ([letter, names]) => `<details open><summary>${letter} (${names.length})</summary>${links(names)}</details>`,
    ),
    LETTERED,
  ],
  [
    'a term over several definitions',
    `<dl>${each(byLetter, ([letter, names]) => `<dt>${letter}</dt>${each(names, (name) => `<dd>${link(name)}</dd>`)}`)}</dl>`,
    LETTERED,
  ],
  [
    'dividers among the items',
    `<ul>${each(byLetter, ([letter, names]) => `<li class="divider">${letter}</li>${each(names, card)}`)}</ul>`,
    LETTERED,
  ],
  ['a single letter', `<div class="letter"><h3>A</h3>${links(NAMES)}</div>`, NAMES.map((name) => [name, 'A'])],
  [
    'a table for each group',
    each(byLetter, ([letter, names]) => `<h2>${letter}</h2>${table(each(names, sized))}`),
    LETTERED,
  ],
  [
    'group rows with a count and a control',
    table(each(byLetter, ([letter, names]) => groupRow(letter, names.length) + each(names, sized))),
    LETTERED,
  ],
  ['a single group row', table(groupRow('Tall', 40) + each(NAMES, sized)), NAMES.map((name) => [name, 'Tall'])],
  [
    'a body for each group',
    `<table><thead>${head('Name', 'Height', 'Place')}</thead>${each(byLetter, ([letter, names]) => `<tbody><tr><th colspan="3">${letter}</th></tr>${each(names, sized)}</tbody>`)}</table>`,
    LETTERED,
  ],
  [
    'bold rows that span nothing',
    table(each(byLetter, ([letter, names]) => tr(`<b>${letter}</b>`, '', '') + each(names, sized))),
    LETTERED,
  ],
  [
    'an index laid out in tables',
    each(
      byLetter,
      ([letter, names]) => `<h2>${letter}</h2><table>${tr(links(names.slice(0, 2)), links(names.slice(2)))}</table>`,
    ),
    LETTERED,
  ],
  [
    'a glossary',
    each(
      byLetter,
      ([letter, names]) =>
        `<h2>${letter}</h2><dl>${each(names, (name) => `<dt>${name}</dt><dd>${about(name)}</dd>`)}</dl>`,
    ),
    NAMES.map((name) => [name, name[0], about(name)]),
  ],
  [
    'a changelog',
    each(
      VERSIONS,
      ([version, changes]) =>
        `<section><h2>${version}<a href="#v${version}">¶</a></h2><ul>${each(changes, (text) => `<li>${text}</li>`)}</ul></section>`,
    ),
    VERSIONS.flatMap(([version, changes]) => changes.map((text) => [version, text])),
  ],
  [
    'cards with a list of their own, which are no groups',
    each(
      NAMES,
      (name, i) =>
        `<div class="card"><h3>${link(name)}</h3><ul><li>${i + 2} metres</li><li>Zone ${i}</li><li>Hardy</li></ul></div>`,
    ),
    NAMES.map((name) => [name, url(name)]),
  ],
];

const FIRMS = [
  ['Shell', 'London', 90],
  ['Total', 'Paris', 100],
  ['Eni', 'Rome', 30],
  ['Total Energies', '', 45],
];
const BILL = [
  ['Nails', 2, 10],
  ['Glue', 1, 5],
  ['Saw', 1, 20],
  ['Oak', 4, 80],
  ['Pine', 3, 30],
];
const billed = (lines) => each(lines, ([name, count, sum]) => tr(name, count, `$${sum}`));

export const WITH_OTHER_LINES = [
  [
    'a firm named Total',
    `<table>${head('Firm', 'Seat', 'Staff')}${each(FIRMS, (firm) => tr(...firm))}${tr('Total', '', 265)}</table>`,
    FIRMS.map(([name]) => [name]),
  ],
  [
    'an invoice',
    `<table>${head('Item', 'Count', 'Sum')}${billed(BILL.slice(0, 3))}${tr('Subtotal tools', 4, '$35')}${billed(BILL.slice(3))}${tr('Wood total', 7, '$110')}
    ${tr(span(2, 'Net'), '$145')}${tr(span(2, 'VAT 20%'), '$29')}${tr(span(2, 'Total due'), '$174')}</table>`,
    BILL.map(([name]) => [name]),
  ],
  [
    'a sum in any language',
    `<table>${head('Tuote', 'Määrä', 'Hinta')}${billed(BILL)}${tr('<b>Kaikkiaan</b>', 11, '$145')}</table>`,
    BILL.map(([name]) => [name]),
  ],
  [
    'a last record that lacks a cell, and happens to add up the others',
    `<table>${head('Name', 'Team', 'Goals')}${tr('Ann', 'Reds', 1)}${tr('Bob', 'Blues', 2)}${tr('Cy', 'Reds', 1)}${tr('Di', '', 4)}</table>`,
    [['Ann'], ['Bob'], ['Cy'], ['Di']],
  ],
  [
    'a title that begins with the word for a total',
    `<table>${head('No.', 'Summary', 'Owner')}${tr(1, 'Crash', 'Ann')}${tr(2, 'Hang', 'Bob')}${tr(3, 'Total is wrong', 'Cy')}${tr(4, 'Typo', 'Di')}</table>`,
    [['Crash'], ['Hang'], ['Total is wrong'], ['Typo']],
  ],
  [
    'a total above its parts',
    `<table>${head('Item', 'Count', 'Sum')}${tr('Total', 11, '$145')}${billed(BILL)}</table>`,
    BILL.map(([name]) => [name]),
  ],
  [
    'a parent directory',
    table(tr('<a href="../">Parent Directory</a>/', '-', 'Directory') + each(NAMES, sized)),
    NAMES.map((name) => [name]),
  ],
  [
    'look-alikes under a notice',
    `<ul>${each(NAMES.slice(0, 5), card)}<h4>Few local results. Here are some from nearby areas.</h4>${each(NAMES.slice(5), card)}</ul>`,
    NAMES.slice(0, 5).map((name) => [name]),
  ],
];

const story = (name, i) =>
  `<tr class="story"><td class="rank">${i + 1}.</td><td class="title">${link(name)}</td></tr><tr><td></td><td class="sub"><span class="score">${i * 7} points</span> by <a class="user" href="/user/u${i}">u${i}</a></td></tr><tr class="spacer"></tr>`;

export const MULTI_ROW = [
  [
    'a title row, a row of details and a spacer',
    `<table>${each(NAMES, story)}</table>`,
    NAMES.map((name, i) => [name, `u${i}`]),
  ],
  [
    'a cell that spans both rows',
    table(each(NAMES, (name, i) => tr(`<td rowspan="2">${name}</td>`, i, `${name} Road`) + tr(span(2, about(name))))),
    NAMES.map((name) => [name, `${name} Road`, about(name)]),
  ],
  [
    'a second row that only some have',
    table(each(NAMES, (name, i) => sized(name) + (i % 3 === 1 ? tr('', span(2, about(name))) : ''))),
    NAMES.map((name, i) => (i % 3 === 1 ? [name, about(name)] : [name])),
  ],
  [
    'two header rows over rows of the same width',
    `<table><thead>${head('Name', 'Height', 'Planted')}${head('Street', 'Keeper', 'Cost')}</thead>${each(NAMES, (name, i) => tr(name, i, `2020-01-${i + 10}`) + tr(`${name} Road`, `Mr ${name}`, `$${i}`))}</table>`,
    NAMES.map((name) => [name, `${name} Road`, `Mr ${name}`]),
  ],
  [
    'a spanning cell under a header of the same shape',
    `<table><thead>${tr('<th rowspan="2">No.</th>', '<th>Name</th>', '<th>Height</th>')}${head('Street', 'Keeper')}</thead>${each(NAMES, (name, i) => tr(`<td rowspan="2">${i}</td>`, name, i + 3) + tr(`${name} Road`, `Mr ${name}`))}</table>`,
    NAMES.map((name) => [name, `${name} Road`, `Mr ${name}`]),
  ],
  [
    'three rows and a rule',
    table(
      each(
        NAMES,
        (name) => sized(name) + tr(span(3, about(name))) + tr(span(3, `Kept by Mr ${name}`)) + tr(span(3, '<hr>')),
      ),
    ),
    NAMES.map((name) => [name, about(name), `Kept by Mr ${name}`]),
  ],
  [
    'classes, and a summary that only some have',
    `<table>${each(NAMES, (name, i) => `<tr class="entry"><td class="name">${link(name)}</td><td class="price">$${i}</td></tr>${i % 2 ? `<tr class="more">${span(2, about(name))}</tr>` : ''}`)}</table>`,
    NAMES.map((name, i) => (i % 2 ? [name, about(name)] : [name])),
  ],
];

const FILES = [...NAMES.slice(0, 5).map((name) => `${name}.pdf`), 'A survey of all the old trees.pdf'];
const fileLink = (name) =>
  `<a href="${encodeURIComponent(name)}">${name.length > 23 ? `${name.slice(0, 20)}..&gt;` : name}</a>${' '.repeat(Math.max(1, 24 - name.length))}`;
const when = (i) => `2024-03-1${i} 09:30`;
const phone = (i) => `+44 20 7946 00${i + 10}`;

export const BARE_LINES = [
  [
    'dates whose days are padded',
    `<pre>${each(NAMES, (name, i) => `-rw-r--r-- ${String(3 ** i).padStart(7)} Jan ${String(i + 1).padStart(2)} 09:00 ${name}.txt\n`)}</pre>`,
    NAMES.map((name, i) => [3 ** i, `Jan ${i + 1} 09:00`, `${name}.txt`]),
  ],
  [
    'a listing with its links last',
    `<pre><a href="/">[To Parent Directory]</a><br><br>${each(NAMES, (name, i) => `${when(i % 9)}${String(3 ** i).padStart(12)} ${link(name)}<br>`)}</pre>`,
    NAMES.map((name, i) => [name, 3 ** i, url(name)]),
  ],
  [
    'a listing of links',
    `<hr><pre><a href="../">../</a>\n${each(FILES, (name, i) => `${fileLink(name)}${when(i)}${String(9 ** i).padStart(12)}\n`)}</pre><hr>`,
    FILES.map((name, i) => [name, when(i), 9 ** i]),
  ],
  [
    'a listing with icons and a header',
    `<pre><img src="/b.gif" alt="Icon "> <a href="?C=N">Name</a>                    <a href="?C=M">Last modified</a>      <a href="?C=S">Size</a>  <a href="?C=D">Description</a><hr><img src="/u.gif" alt="[DIR]"> <a href="/">Parent Directory</a>                             -   \n${each(FILES, (name, i) => `<img src="/f.gif" alt="[ ]"> ${fileLink(name)}${when(i)}  ${i + 1}.5K  ${i % 2 ? 'Scan' : ''}\n`)}<hr></pre>`,
    FILES.map((name, i) => [name, when(i), `${i + 1}.5K`, ...(i % 2 ? ['Scan'] : [])]),
  ],
  [
    'aligned text with gaps, a title and a total',
    `<pre>Results of the survey\n\nName          Place        Height\n------------- ------------ ------\n${each(NAMES, (name, i) => `${`${name} tree`.padEnd(14)}${(i % 4 ? `${name} Road` : '').padEnd(13)}${String(i).padStart(6)}\n`)}Total                          66\n</pre>`,
    NAMES.map((name, i) => [`${name} tree`, i, ...(i % 4 ? [`${name} Road`] : [])]),
  ],
  [
    'columns between bars',
    `<pre>| Name | Height |\n|------|--------|\n${each(NAMES, (name, i) => `| ${name} | ${i} |\n`)}</pre>`,
    NAMES.map((name, i) => [name, i]),
  ],
  [
    'lines between breaks',
    `<p>${each(NAMES, (name, i) => `${name} Ltd – ${name} Road – ${phone(i)}<br>\n`)}</p>`,
    NAMES.map((name, i) => [`${name} Ltd`, `${name} Road`, phone(i)]),
  ],
  [
    'a link and some words on each line',
    `<div>${each(NAMES, (name) => `${link(name)} - ${about(name)}<br>`)}</div>`,
    NAMES.map((name) => [name, about(name), url(name)]),
  ],
  [
    'addresses between blank lines',
    `<div>${each(NAMES, (name, i) => `<b>${name} Ltd</b><br>${name} Road<br>${i % 3 ? `${phone(i)}<br>` : ''}${name}@trees.example<br><br>`)}</div>`,
    NAMES.map((name, i) => [`${name} Ltd`, `${name} Road`, `${name}@trees.example`, ...(i % 3 ? [phone(i)] : [])]),
  ],
];

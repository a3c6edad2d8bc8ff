import { expect, test } from 'vitest';
import { auditPage } from '../../../lib/page/audit/audit-page';
import { isLaterPageOfList } from '../../../lib/page/audit/later-page';
import { parsed } from '../support/parsed';

const NEXT = '<button>Next</button>';

function isLater(after, path = '/results') {
  const url = `https://register.test${path}`;
  const rows = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir'].map((name) => `<li class="firm">${name} Ltd</li>`);
  const page = parsed(`<main><ul>${rows.join('')}</ul><div>${after}</div></main>`);
  const items = [...page.querySelectorAll('.firm')];
  return isLaterPageOfList(items, url, auditPage(page, items, url), (control) => !control.disabled);
}

test.for([
  ['<button>Previous</button>'],
  [`<a href="javascript:__doPostBack('grid','Page$Prev')">&lt;</a> ${NEXT}`],
  [`<input type="submit" value="First"> ${NEXT}`],
  ['<a href="?go=back">« Vorherige Seite</a>'],
  ['<nav class="pager"><button class="prev"></button></nav>'],
  ['<button aria-label="Go to previous page"></button>'],
  ['Results 6–10'],
  ['Showing 6 to 10 of 12'],
  ['Page 2'],
  [NEXT, '/results?page=2'],
])('%s shows that the list began earlier', ([after, path]) => {
  expect(isLater(after, path)).toBe(true);
});

test.for([
  [NEXT],
  [`<button disabled>Previous</button> ${NEXT}`],
  [`<span class="disabled"><a href="#">Previous</a></span> ${NEXT}`],
  [`<a href="/results">Previous</a> ${NEXT}`],
  [`<button>Previous</button> Page 1 of 3 ${NEXT}`],
  ['<a href="/search">Back</a> <button>Preview</button> <a href="?sort=first">First</a>'],
  ['<a href="/news/7">Previous</a>'],
  ['<div class="carousel"><button>Previous</button></div>'],
  ['© 2020–2024'],
  ['<button>Load more</button>', '/results?page=2'],
])('%s does not', ([after, path]) => {
  expect(isLater(after, path)).toBe(false);
});

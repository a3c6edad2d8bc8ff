import { afterEach, expect, test } from 'vitest';
import { dataRoleOf } from '../../../lib/runtime/content/picker/data-signs';

afterEach(() => document.body.replaceChildren());

test.for([
  ['in a chart are not the page’s own', 'svg', 'graphic'],
  ['beside a chart are the page’s table', 'div', undefined],
])('many values %s', ([, tag, role]) => {
  const ids = [...'abcdefgh'];
  const values = ids.map((id) => `<text id="${id}">${id}</text>`).join('');
  document.body.innerHTML = `<canvas width="600" height="400"></canvas><${tag}>${values}</${tag}>`;
  const fields = ids.map((id) => ({ name: id, selector: `#${id}` }));
  expect(dataRoleOf(document, { page: { fields }, fields, lists: [] })).toBe(role);
});

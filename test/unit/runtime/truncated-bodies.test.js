import { expect, test } from 'vitest';
import { standInFiles } from '../../../lib/engine/crawl/stand-in-files';
import { expectedContent, parseResponse } from '../../../lib/runtime/fetch/parse-response';
import { sendRequest } from '../../../lib/runtime/fetch/send-request';

const url = 'https://shop.test/a';
const pageOf = (format, selector) => ({ kind: 'page', url, page: { format, fields: [{ name: 'a', selector }] } });
const REQUESTS = {
  'text/html': pageOf(undefined, 'p'),
  'application/json': pageOf('json', '$.a'),
  'text/xml': pageOf('xml', '//a'),
  'text/csv': pageOf('csv', '$[0].a'),
  'application/xml': { kind: 'sitemap', url },
  'application/pdf': { kind: 'file', url, fileNo: 1 },
};

test.for([
  ['text/html', ' \n', 'empty'],
  ['text/html', '<p>3</p><a hre', 'cut-short'],
  ['text/html', '<p>3 < 4', undefined],
  ['application/json', '', 'empty'],
  ['application/json', '{"a":[{"b":"}]}', 'cut-short'],
  ['application/json', new TextEncoder().encode('{"a":"é').slice(0, -1), 'cut-short'],
  ['application/json', '{"a":nope}', 'source'],
  ['text/xml', '<?xml version="1.0"?><r><a>3', 'cut-short'],
  ['text/xml', '<r><a>3 & 4</a></r>', 'source'],
  ['application/xml', '<urlset><url><loc>https://shop.test/', 'cut-short'],
  ['text/csv', 'a,b,c\n1,2,3\n4,5', 'cut-short'],
  ['text/csv', 'a,b,c\n1,2,3\n4,5,6', undefined],
  ['application/pdf', '', 'empty'],
  ['application/pdf', '%PDF-1.4 1 0 obj', 'cut-short'],
  ['application/pdf', '%PDF-1.4 1 0 obj %%EOF\n', undefined],
])('%s without a length, %j: %s', async ([type, body, reason]) => {
  const request = REQUESTS[type];
  const send = async () => new Response(body, { headers: { 'content-type': type } });
  const response = await sendRequest({ url, expects: expectedContent(request) }, send);
  expect(parseResponse(response, request).problem?.reason).toBe(reason);
});

test.for([
  [['/no.png', '/no.png', '/no.png', '/cdn/3.png'], 3],
  [['/no.png', '/no.png'], 2],
  [['/v2.zip', '/v2.zip', '/v1.zip'], 0],
  [['/cdn/0.png', '/cdn/1.png', '/cdn/2.png'], 0],
])('of files redirected to %j, %i are stand-ins', ([targets, wanted]) => {
  const files = targets.map((path, i) => ({ state: 'read', url: `${url}/${i}.png`, finalUrl: url + path }));
  expect(standInFiles(files)).toHaveLength(wanted);
});

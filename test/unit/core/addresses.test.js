import { expect, test } from 'vitest';
import { scopeOf } from '../../../lib/core/model/scope';
import { normalise } from '../../../lib/core/url/normalise';

test.for([
  ['https://A.example:443/p?utm_source=x&id=a%20b+c&fbclid=1#top', 'https://a.example/p?id=a%20b+c'],
  ['https://a.example/?gclid=1', 'https://a.example/'],
  ['https://a.example/#/route', 'https://a.example/#/route'],
  ['https://a.example/#!route', 'https://a.example/#!route'],
])('%s is the address %s', ([given, wanted]) => {
  expect(normalise(given)).toBe(wanted);
});

test.for([
  ['https://img.shop.example:8443/', undefined, undefined],
  ['https://shop.example.other.example/', 'other-site', undefined],
  ['https://notshop.example/', 'other-site', undefined],
  ['ftp://shop.example/', 'forbidden', 'forbidden'],
  ['http://localhost/', 'forbidden', 'forbidden'],
  ['http://printer.local/', 'forbidden', 'forbidden'],
  ['http://192.168.1.1/', 'forbidden', 'forbidden'],
  ['http://0x7f.1/', 'forbidden', 'forbidden'],
  ['http://[::ffff:10.0.0.1]/', 'forbidden', 'forbidden'],
])('a link to %s: %s, and with "*": %s', ([url, alone, withAny]) => {
  expect(scopeOf(['shop.example']).refusal(url)?.reason).toBe(alone);
  expect(scopeOf(['shop.example', '*']).refusal(url)?.reason).toBe(withAny);
});

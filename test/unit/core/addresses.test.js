import { expect, test } from 'vitest';
import { siteScopeOf } from '../../../lib/core/model/site-scope';
import { normaliseAddress } from '../../../lib/core/url/address';

test.for([
  ['https://A.example:443/p?utm_source=x&id=a%20b+c&fbclid=1#top', 'https://a.example/p?id=a%20b+c'],
  ['https://a.example/?gclid=1', 'https://a.example/'],
  ['https://a.example/#/route', 'https://a.example/#/route'],
  ['https://a.example/#!route', 'https://a.example/#!route'],
])('%s is the address %s', ([given, wanted]) => {
  expect(normaliseAddress(given)).toBe(wanted);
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
  expect(siteScopeOf(['shop.example']).refusal(url)?.reason).toBe(alone);
  expect(siteScopeOf(['shop.example', '*']).refusal(url)?.reason).toBe(withAny);
});

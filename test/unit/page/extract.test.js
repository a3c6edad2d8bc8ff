import { expect, test } from 'vitest';
import { extract } from '../../../lib/page/extract/extract';
import { parsed } from '../support/parsed';

const read = (html, field = {}) =>
  extract(parsed(html), { fields: [{ name: 'x', selector: '.x', ...field }] }, 'https://shop.example/a/b').fields[0];

test.for([
  ['  a \n  b&nbsp;c ', 'a b c'],
  ['a<br>b<p>c</p><p>d <b>e</b></p>', 'a\nb\nc\nd e'],
  ['a<script>b</script><style>c</style><noscript>d</noscript>', 'a'],
  ['Mug<span class="visually-hidden">Opens in a new window</span>', 'Mug'],
  ['<span class="sr-only">$24</span><span aria-hidden="true">$24</span>', '$24'],
  ['<span class="a">$24</span><span class="b">$24</span>', '$24'],
  ['<span>1</span><span>1</span>', '11'],
  ['$12<sup>99</sup>', '$12.99'],
  ['<span>1.299</span><span class="cents">50</span> €', '1.299,50 €'],
  ['$12.<sup>99</sup>', '$12.99'],
  ['10<sup>23</sup> atoms', '10²³ atoms'],
  ['$25<sup>1</sup>', '$25¹'],
  ['$3.49<sup>9</sup>', '$3.499'],
  ['<i></i><span class="sr-only">Sold out</span>', 'Sold out'],
  ['a<span hidden>b</span><span style="display: none">c</span>', 'a'],
  [' <b> </b> ', null],
])('the text of %s is %j', ([inner, wanted]) => {
  expect(read(`<div class="x">${inner}</div>`)).toBe(wanted);
});

test.for([
  ['<a class="x" href="c?d=1">', 'link', 'https://shop.example/a/c?d=1'],
  ['<base href="/z/"><a href="c"><b class="x">', 'link', 'https://shop.example/z/c'],
  ['<h3 class="x"><a href="//other.example/">', 'link', 'https://other.example/'],
  ['<a class="x" href="javascript:go()">', 'link', null],
  ['<a class="x" href="#">', 'link', null],
  ['<img class="x" src="data:image/gif;base64,R0" data-src="/real.jpg">', 'image', 'https://shop.example/real.jpg'],
  ['<img class="x" src="s.jpg" srcset="w,1.jpg 200w, w,2.jpg 800w">', 'image', 'https://shop.example/a/w,2.jpg'],
  ['<p class="x" style="background: url(&quot;/bg.png&quot;) center">', 'image', 'https://shop.example/bg.png'],
  ['<p class="x" data-sku=" 007 ">', '@data-sku', '007'],
  ['<p class="x">a <b>b</b></p>', 'html', 'a <b>b</b>'],
  ['<a class="x" title="A long title">A lo…</a>', 'full-text', 'A long title'],
  ['<a class="x" title="Read more">Wait…</a>', 'full-text', 'Wait…'],
])('%s read as %s is %j', ([html, way, wanted]) => {
  expect(read(html, { read: way })).toBe(wanted);
});

test('a field takes its first match, or with `all` every one', () => {
  const html = '<p class="x">a</p><p class="x"></p><p class="x">b</p>';
  expect([read(html), read(html, { all: true }), read('', { all: true })]).toEqual(['a', ['a', 'b'], null]);
});

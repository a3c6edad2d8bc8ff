import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRobots, sitemapsInRobots } from '../../../lib/page/formats/robots-txt';

const allows = (text, path) => parseRobots(text, 'Gleaner').allows(`https://shop.example${path}`);
const forAll = (...lines) => ['User-agent: *', ...lines].join('\n');

test.for([
  ['/*filter[', ['/?filter[a]=b', '/c?x=1&filter%5Ba%5D=b', '/c?filter%5ba]'], ['/?filter=a']],
  ['/*filter%5B', ['/?filter[a]=b'], []],
  ['/~ana', ['/~ana/', '/%7Eana', '/%7e%61na'], ['/~Ana', '/x/~ana']],
  ['/%7eana', ['/~ana'], []],
  ['/größe', ['/größe', '/gr%c3%b6%c3%9fe'], ['/grosse']],
  ['/my file', ['/my%20file'], ['/my']],
  ["/*?q='a|b'", ["/?q='a|b'", '/?q=%27a%7Cb%27'], []],
  ['/a%2Fb', ['/a%2fb'], ['/a/b']],
  ['/a/b', ['/a/b'], ['/a%2Fb']],
  ['/*?', ['/a?', '/a?b'], ['/a', '/a%3Fb', '/a#?']],
  ['/*&sort=', ['/?a&sort=1'], ['/?next=a%26sort%3D1']],
  ['/go?to=https://a.test', ['/go?to=https%3A%2F%2Fa.test'], []],
  ['/go?to=https%3A%2F%2Fa.test', ['/go?to=https://a.test'], []],
  ['/*%2F', ['/?to=%2F'], ['/a/b']],
  ['/*%', ['/a%20b', '/100%'], ['/ab']],
  ['/a%2A.html', ['/a*.html', '/a%2a.html'], ['/ab.html']],
  ['/a%24', ['/a$b'], ['/a']],
  ['/a$b', ['/a$b'], ['/a']],
  ['*.pdf$', ['/a.pdf', '/a.pdf.pdf', '/a.pdf#page=2'], ['/a.pdf?v=1', '/a.PDF']],
  ['/a$', ['/a'], ['/a/a', '/a?']],
  ['/ab*b$', ['/abb'], ['/ab']],
  ['/a # not /b', ['/a'], ['/b']],
  ['/', ['/', '/robots.txt.bak'], ['/robots.txt']],
  ['', [], ['/']],
])('Disallow: %s', ([pattern, refused, allowed]) => {
  const text = forAll(`Disallow: ${pattern}`);
  expect([...refused, ...allowed].filter((path) => allows(text, path))).toEqual(allowed);
});

test.for([
  ['a Sitemap line among the agents', 'User-agent: Gleaner\nSitemap: /s.xml\nUser-agent: b\nDisallow: /a', false],
  ['a delay among the agents', 'User-agent: *\nCrawl-delay: 1\n\nUser-agent: b\nDisallow: /a', false],
  ['other lines among the rules', forAll('Disallow: /b', '', 'Sitemap: /s.xml', '<br>', 'Disallow: /a'), false],
  ['two groups for us', 'User-agent: gleaner\nDisallow: /a\nUser-agent: GLEANER/2\nDisallow: /b', false],
  ['an empty group for us', forAll('Disallow: /', 'User-agent: Gleaner'), true],
  ['an empty rule, which ends the agents', forAll('Disallow:', 'User-agent: b', 'Disallow: /'), true],
  ['names like ours', 'User-agent: Glean\nUser-agent: Gleaner-News\nUser-agent: *bot\nDisallow: /', true],
  ['a rule before any group', 'Disallow: /\nUser-agent: *\nDisallow: /b', true],
  ['a byte-order mark, capitals, tabs and CR', '\uFEFFUSER-AGENT\t: * # all\r\tDISALLOW :\t/a\r', false],
  ['no colons', 'User agent *\nDisallow /a', false],
  ['rules of one length', forAll('Disallow: /a', 'Allow: /a'), true],
  ['one rule in two spellings', forAll('Disallow: /%61', 'Allow: /a'), true],
  ['a longer rule that comes later', forAll('Allow: /', 'Disallow: /a'), false],
  ['a rule after 500 KiB', forAll('Disallow: /other/path\n'.repeat(25_000), 'Disallow: /a'), false],
])('with %s', ([, text, isAllowed]) => expect(allows(text, '/a')).toBe(isAllowed));

test.for([
  [forAll('Disallow: /a', 'Crawl-delay: 1.5'), 1500],
  [forAll('Crawl-delay: 1', 'User-agent: b', 'Crawl-delay: 90'), 1000],
  ['User-agent: b\nCrawl-delay: 90\nUser-agent: *\nDisallow: /a', 0],
  [forAll('Crawl-delay: Infinity', 'Crawl-delay: soon', 'Crawl-delay: -1'), 0],
])('the delay of %j', ([text, delayMs]) => expect(parseRobots(text, 'Gleaner').delayMs).toBe(delayMs));

test('sitemaps are found in and outside groups', () => {
  expect(sitemapsInRobots('Sitemap: https://a.test/1\nUser-agent: b\nsitemap:/2 # new\nSitemap:')).toEqual([
    'https://a.test/1',
    '/2',
  ]);
});

test('wildcards match as a regular expression would, without its backtracking', () => {
  const made = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(made('a', 'b', '*'), fc.constantFrom('', '$'), made('a', 'b'), (pattern, end, path) => {
      const isMatch = new RegExp(`^${pattern.replaceAll('*', '.*')}${end}`).test(path);
      return allows(forAll(`Disallow: /${pattern}${end}`), `/${path}`) !== isMatch;
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(allows(forAll(`Disallow: /${'*a'.repeat(5000)}b`), `/${'a'.repeat(50_000)}`)).toBe(true);
});

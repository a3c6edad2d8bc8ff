import fc from 'fast-check';
import jQuery from 'jquery';
import { afterAll, expect, test } from 'vitest';
import { select } from '../../../lib/page/select/select';
import { joinSelector, splitSelector } from '../../../lib/recipe-io/web-scraper/jquery';

const stage = document.body.appendChild(document.createElement('main'));
afterAll(() => stage.remove());

const { constantFrom: oneOf, tuple, array } = fc;
const TAGS = ['div', 'span', 'section', 'b'];
const { tree } = fc.letrec((tie) => ({
  tree: tuple(
    oneOf(...TAGS),
    oneOf('', ' class="a"', ' class="b"', ' class="a b"', ' class="1x" data-n="1"', ' data-n="2"', ' hidden'),
    oneOf('', 'Mug', 'mug', 'a, b', '(x)', '<input type="checkbox">', '<button>Go</button>', '<h2>Mug</h2>'),
    fc.oneof({ maxDepth: 4, depthSize: 'large' }, fc.constant([]), array(tie('tree'), { maxLength: 4 })),
  ).map(([tag, attributes, text, children]) => `<${tag}${attributes}>${text}${children.join('')}</${tag}>`),
}));

const joined = (...parts) => tuple(...parts).map((all) => all.join(''));
const plain = oneOf(
  ...['', '', '', '.a', '.b', '.1x', '[data-n=1]', '[data-n!=1]', '[data-n!="2"]', ':first-child', ':nth-of-type(2)'],
  ...[':contains(Mug)', ':contains("a, b")', ":contains('(x)')", ':visible', ':hidden', ':parent', ':empty'],
);
const place = oneOf(
  ':first',
  ':last',
  ':even',
  ':odd',
  ':eq(1)',
  ':eq(-2)',
  ':eq(-9)',
  ':nth(0)',
  ':lt(2)',
  ':lt(-1)',
  ':gt(0)',
  ':gt(-3)',
);
const tag = oneOf(...TAGS, '*', '*', '*', ':header', ':input', ':checkbox', ':button', ':submit');
const combinator = oneOf(' ', ' ', ' > ', ' + ', ' ~ ');
const simple = joined(tag, plain);
const nested = fc.oneof(
  simple.map((inner) => `:not(${inner})`),
  place.map((inner) => `:not(${inner})`),
  joined(oneOf('', '> '), simple, oneOf('', ':first', ':has(b)', ' b')).map((inner) => `:has(${inner})`),
);
const compound = joined(simple, fc.oneof(fc.constant(''), fc.constant(''), nested));
const counted = joined(simple, place, fc.oneof(fc.constant(''), place, plain));
const uncounted = compound.filter((text) => !/:not\(:(first\)|last|even|odd|eq|nth\(|lt|gt)/.test(text));
const lead = oneOf('', '', '', '> ', '+ ', '~ ');
// jQuery loses the scope's siblings in what follows a count of places.
const within = oneOf('', '', '> ');
// After one count of places, jQuery's next goes by the order in which it happened to find the elements.
const chain = fc.oneof(
  joined(lead, compound),
  joined(lead, uncounted, combinator, fc.oneof(compound, joined(simple, place))),
  joined(within, counted),
  joined(within, uncounted, combinator, counted),
  joined(within, counted, combinator, uncounted),
  fc.constant('_parent_'),
);

/** Selects as Web Scraper does with jQuery: part after part, each in document order. */
function byJquery(scope, chains) {
  const found = chains.flatMap((each) => (each === '_parent_' ? [scope] : jQuery.uniqueSort(jQuery.find(each, scope))));
  return [...new Set(found)];
}

test('an imported selector matches what jQuery does, in the same order', () => {
  let filled = 0;
  const agrees = (trees, selectors) => {
    stage.innerHTML = `<div>${trees.slice(1).join('')}</div>${trees[0]}<b class="a">Mug</b>`;
    const all = [...stage.querySelectorAll('*')];
    const places = (elements) => elements.map((each) => all.indexOf(each));
    for (const chains of selectors) {
      const wanted = places(byJquery(stage.firstChild, chains));
      filled += Math.sign(wanted.length);
      expect(
        places(select(stage.firstChild, joinSelector(splitSelector(chains.join(', '))))),
        chains.join(', '),
      ).toEqual(wanted);
    }
  };
  const selectors = array(array(chain, { minLength: 1, maxLength: 2 }), { minLength: 20, maxLength: 20 });
  fc.assert(fc.property(array(tree, { minLength: 4, maxLength: 6 }), selectors, agrees), { seed: 8, numRuns: 300 });
  expect(filled).toBeGreaterThan(2000);
});

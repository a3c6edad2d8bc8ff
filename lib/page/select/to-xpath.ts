import { AttributeAction, isTraversal, type Selector, SelectorType } from 'css-what';
import { splitJsonPath } from '../../core/recipe/source-format';
import { parseCss, pseudoArgumentOf, pseudoNameOf, splitFallbacks } from './css-syntax';
import { isXPath, relativeXPath, xpathString } from './xpath';

/** Thrown when the target language cannot express a selector. The message names the unsupported part. */
export class UntranslatableError extends Error {}

const { Descendant, Child, Adjacent, Sibling, Pseudo, Tag, Attribute } = SelectorType;
const [CAPITALS, SMALL] = ['ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'];

const FORWARD: Partial<Record<Selector['type'], string>> = {
  [Descendant]: '//',
  [Child]: '/',
  [Sibling]: '/following-sibling::',
};
const BACKWARD: Partial<Record<Selector['type'], string>> = {
  [Descendant]: 'ancestor::*',
  [Child]: 'parent::*',
  [Adjacent]: 'preceding-sibling::*[1]',
  [Sibling]: 'preceding-sibling::*',
};

const hasWord = (text: string, word: string) =>
  `contains(concat(' ', normalize-space(${text}), ' '), ${xpathString(` ${word} `)})`;
const ofTags = (tags: string) =>
  tags
    .split(' ')
    .map((tag) => `self::${tag}`)
    .join(' or ');

const SIMPLE_PSEUDOS: Record<string, string> = {
  'first-child': 'not(preceding-sibling::*)',
  'last-child': 'not(following-sibling::*)',
  'only-child': 'not(preceding-sibling::* or following-sibling::*)',
  empty: 'not(* or text())',
  parent: '* or text()',
  root: 'not(parent::*)',
  link: '@href',
  'any-link': '@href',
  checked: '@checked or @selected',
  disabled: '@disabled',
  header: ofTags('h1 h2 h3 h4 h5 h6'),
};

const POSITIONAL_PSEUDOS: Record<string, (n: number, at: string) => string> = {
  first: () => '1',
  last: () => 'last()',
  eq: (_, at) => at,
  nth: (_, at) => at,
  lt: (_, at) => `position() < ${at}`,
  gt: (_, at) => `position() > ${at}`,
  even: () => 'position() mod 2 = 1',
  odd: () => 'position() mod 2 = 0',
};

interface Compound {
  combinator: Selector['type'];
  tokens: Selector[];
}

/**
 * Translates a selector to relative XPath 1.0, with one list of paths for each `||` group. With `functions`, `:kind`,
 * `:column`, `:grid-row` and `:record` become calls of `kind()`, `cell()`, `is-grid-row()` and `records()`, which the
 * caller must provide.
 */
export function toXPaths(selector: string, functions = false): string[][] {
  if (splitJsonPath(selector)) throw new UntranslatableError('it reads JSON');
  if (isXPath(selector.trim())) return [[relativeXPath(selector.trim())]];

  function pathOf(chain: Selector[]): string {
    let path = '.';
    for (const { combinator, tokens } of compoundsOf(chain)) {
      const tag = tagIn(tokens);
      const column = tokens.find((token) => token.type === Pseudo && token.name === 'column');
      const own = tag === '*' ? '' : `[self::${tag}]`;
      if (column) path = `${cellPathOf(path, pseudoArgumentOf(column))}${own}`;
      else if (tokens.some((token) => token.type === Pseudo && token.name === 'scope')) path = `self::${tag}`;
      else path += combinator === Adjacent ? `/following-sibling::*[1]${own}` : `${FORWARD[combinator]}${tag}`;
      for (const token of tokens) {
        const place =
          token.type === Pseudo && Object.hasOwn(POSITIONAL_PSEUDOS, token.name)
            ? POSITIONAL_PSEUDOS[token.name]
            : undefined;
        const n = Number(pseudoArgumentOf(token));
        if (place) path = `(${path})[${place(n, n < 0 ? `last() - ${-n - 1}` : String(n + 1))}]`;
        else if (pseudoNameOf(token) === 'record') path = functions ? `records(${path})` : path;
        else if (token !== column) path += brackets(testOf(token, tag));
      }
    }
    return path.replace(/^self::\*(?=\/|$)/, '.');
  }

  function cellPathOf(row: string, argument: string): string {
    if (/^".*" in ".*"$/s.test(argument) && !functions) throw new UntranslatableError('it names its own header row');
    const [, header, headerRow] = /^["'](.*?)["'](?: in "(.*)")?$/s.exec(argument) ?? [];
    const name = header === undefined ? argument : xpathString(header);
    if (functions)
      return `cell(${row}, ${name}${headerRow ? `, ${xpathString(toXPaths(headerRow).flat().join(' | '))}` : ''})`;
    const heading = `ancestor::table[1]/descendant::tr/*[normalize-space()=${name}][1]`;
    return `${row}/*[${header === undefined ? name : `${heading} and position() = count(${heading}/preceding-sibling::*) + 1`}]`;
  }

  /** Returns a predicate that is true for an element that matches the chain. */
  function chainPredicate(chain: Selector[]): string {
    return compoundsOf(chain).reduce((before, { combinator, tokens }, i) => {
      const tag = tagIn(tokens);
      const tests = [
        tag === '*' ? '' : `self::${tag}`,
        ...tokens.map((token) => testOf(token, tag)),
        i ? `${BACKWARD[combinator]}[${before}]` : '',
      ];
      return (
        tests
          .filter(Boolean)
          .map((test, _, all) => (all.length > 1 && / or /.test(test) ? `(${test})` : test))
          .join(' and ') || 'true()'
      );
    }, '');
  }

  function testOf(token: Selector, tag: string): string {
    if (token.type === Attribute) return attributeTest(token);
    if (token.type !== Pseudo || token.name === 'scope') return '';
    const { name, data } = token;
    const argument = pseudoArgumentOf(token);
    if (Array.isArray(data) && splitFallbacks(data).length === 1) {
      if (name === 'has') return data.map(pathOf).join(' or ');
      const any = data.map(chainPredicate).join(' or ');
      return name === 'not' ? `not(${any})` : any;
    }
    if (name === 'contains')
      return `contains(normalize-space(translate(., '\u00A0', ' ')), ${xpathString(argument.replace(/\s+/g, ' '))})`;
    if (name === 'kind' && functions) return `kind(.) = ${xpathString(argument.trim())}`;
    if (name === 'grid-row' && functions) return 'is-grid-row(.)';
    if (Object.hasOwn(SIMPLE_PSEUDOS, name)) return SIMPLE_PSEUDOS[name] as string;
    const [, place, isLast, isTyped] = /^(first|only|nth|(?=last))-?(last)?-?(?:child|(of-type))$/.exec(name) ?? [];
    if (place === undefined || (isTyped && tag === '*') || argument.includes(' of '))
      throw new UntranslatableError(`XPath has nothing like :${name}`);
    const count = (axis: string) => `count(${axis}-sibling::${isTyped ? tag : '*'})`;
    if (place === 'only') return `${count('preceding')} + ${count('following')} = 0`;
    return nthTest(count(isLast ? 'following' : 'preceding'), place === 'nth' ? argument : '1');
  }

  return splitFallbacks(parseCss(selector)).map((chains) => chains.map(pathOf));
}

const brackets = (test: string) => test && `[${test}]`;

function tagIn(tokens: Selector[]): string {
  const name = tokens.find((token) => token.type === Tag)?.name.toLowerCase() ?? '*';
  if (!/^([a-z][\w-]*|\*)$/.test(name)) throw new UntranslatableError(`XPath cannot name the element “${name}”`);
  return name;
}

function compoundsOf(chain: Selector[]): Compound[] {
  const compounds: Compound[] = chain[0] && isTraversal(chain[0]) ? [] : [{ combinator: Descendant, tokens: [] }];
  for (const token of chain)
    if (isTraversal(token)) compounds.push({ combinator: token.type, tokens: [] });
    else compounds.at(-1)?.tokens.push(token);
  return compounds;
}

function attributeTest({
  name,
  action,
  value,
  ignoreCase,
}: Extract<Selector, { type: SelectorType.Attribute }>): string {
  const attribute = /^[a-z][\w-]*$/i.test(name)
    ? `@${name.toLowerCase()}`
    : `@*[name()=${xpathString(name.toLowerCase())}]`;
  const own = ignoreCase === true ? `translate(${attribute}, '${CAPITALS}', '${SMALL}')` : attribute;
  const wanted = ignoreCase === true ? value.toLowerCase() : value;
  const text = xpathString(wanted);
  return {
    [AttributeAction.Exists]: attribute,
    [AttributeAction.Equals]: `${own}=${text}`,
    [AttributeAction.Not]: `not(${own}=${text})`,
    [AttributeAction.Element]: hasWord(own, wanted),
    [AttributeAction.Start]: `starts-with(${own}, ${text})`,
    [AttributeAction.End]: `substring(${own}, string-length(${own}) - ${wanted.length - 1})=${text}`,
    [AttributeAction.Any]: `contains(${own}, ${text})`,
    [AttributeAction.Hyphen]: `starts-with(concat(${own}, '-'), ${xpathString(`${wanted}-`)})`,
  }[action];
}

/** Translates an `an+b` formula. `before` is an expression that counts the preceding siblings. */
function nthTest(before: string, formula: string): string {
  const plain = formula.replace(/\s/g, '').toLowerCase().replace('odd', '2n+1').replace('even', '2n');
  const [, factor, rest] = /^(?:([-+]?\d*)n)?([-+]?\d+)?$/.exec(plain) ?? [];
  const step = factor === undefined ? 0 : Number(/\d/.test(factor) ? factor : `${factor}1`);
  const first = Number(rest ?? 0) - 1;
  if (!step) return `${before} = ${first}`;
  return `${before} ${step > 0 ? '>=' : '<='} ${first}${Math.abs(step) > 1 ? ` and (${before} - ${first}) mod ${Math.abs(step)} = 0` : ''}`;
}

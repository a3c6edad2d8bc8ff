import { isOneOf, shareOf } from '../../../core/base/collections';
import { anchorOf } from '../../dom/link';
import { nameWords } from '../../dom/name-words';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { commonestKind } from '../../dom/value-kind';
import { columnHeaderOf } from '../../select/table-header';
import { isProfileLink } from '../lists/post-byline';
import type { SampledColumn } from './column-set';
import { knownColumnNames } from './known-names';

const MIN_SHARE = 0.8;
const MIN_DESCRIPTION_LENGTH = 70;
const MAX_QUALIFYING_ANCESTORS = 4;
/** Names that were guessed from little, and give way to what all the values show. */
const WEAK_NAMES = new Set(['details', 'number', 'subtitle', 'badge']);
const QUALIFIERS = /\b(last|latest|updated|end)(?:post\w*|reply)?\b/;

const NAMES_BY_VALUES: [RegExp, string][] = [
  [/^\d{1,2} ?(m|min|h|d|w|mo|y)$/, 'date'],
  [/^\d\d?:\d\d( ?[ap]m)?$/i, 'time'],
  [/^\d{6,}$|^#?0\d+$/, 'id'],
  [/^[0-5][.,]\d$/, 'rating'],
  [/^\[[^\]\d]{1,20}\]$/, 'category'],
  [/^\/[\w./-]+/, 'path'],
  [/^\p{Lu}[\p{L} .'-]{1,30},\s?\p{Lu}[\p{L} .'-]{1,30},\s?\p{Lu}[\p{L} .'-]{1,30}$/u, 'location'],
];

/** Corrects the columns' names by all of their values, since the first guess comes from one value and its markup. */
export function withFinalNames(columns: SampledColumn[]): SampledColumn[] {
  const names = columns.map(nameByValues);
  return columns.map((column, i) => ({
    ...column,
    field: { ...column.field, name: qualifiedName(names[i] as string, column, names) },
  }));
}

function nameByValues({ field: { name, all }, values, nodes, position }: SampledColumn): string {
  const texts = values.filter((value) => value !== null);
  const elements = nodes.flatMap(([node]) => (node ? elementOf(node) : []));
  if (position < 0 || !texts.length || (elements[0] && columnHeaderOf(elements[0]))) return name;
  const holds = (pattern: RegExp) => shareOf(texts, (text) => pattern.test(text)) >= MIN_SHARE;
  // "146 reviews" says what it is, whatever the class around it says.
  const [counted] = knownColumnNames(/^[\d.,]+[km]? (\p{L}+s)$/iu.exec(texts.at(-1) ?? '')?.[1]?.toLowerCase() ?? '');
  if (counted && isOneOf(name, 'rating', 'posts', 'details', 'subtitle') && holds(/^[\d.,]+[km]? \p{L}+$/iu))
    return counted;
  if (!WEAK_NAMES.has(name)) return name;
  const isNumber = commonestKind(texts) === 'number';
  const leadsTo = (pattern: RegExp) =>
    shareOf(elements, (each) => pattern.test(anchorOf(each)?.getAttribute('href') ?? '')) >= MIN_SHARE;
  if (isNumber && leadsTo(/[#/]comments?\b|#disqus/i)) return 'comments';
  if (isNumber && texts.length === values.length && isRank(texts)) return 'rank';
  const byPattern = NAMES_BY_VALUES.find(([pattern]) => holds(pattern))?.[1];
  if (byPattern || isNumber) return byPattern ?? 'number';
  const followsBy = (each: Element) => /(^|\s)(by|von|par|por):?\s*$/i.test(each.previousSibling?.textContent ?? '');
  if (shareOf(elements, (each) => followsBy(each) || isProfileLink(anchorOf(each) ?? each)) >= MIN_SHARE)
    return 'author';
  return name === 'details' && !all && texts.join('').length > MIN_DESCRIPTION_LENGTH * texts.length
    ? 'description'
    : name;
}

/** True for small numbers that rise from item to item. */
function isRank(texts: string[]): boolean {
  const numbers = texts.map((text) =>
    /^#?[1-9]\d{0,4}\.?$/.test(text) ? Number(text.replace(/\D/g, '')) : Number.NaN,
  );
  return numbers.every((n, i) => n > (numbers[i - 1] ?? 0));
}

/** Tells two columns of one name apart by their places, as "last author" beside "author". The other keeps the plain name. */
function qualifiedName(name: string, { nodes }: SampledColumn, names: string[]): string {
  const [node] = nodes.flat();
  if (!node || names.filter((other) => other === name).length < 2) return name;
  const around = selfAndAncestors(elementOf(node)).slice(0, MAX_QUALIFYING_ANCESTORS);
  const word = around
    .map((each) => QUALIFIERS.exec(`${nameWords(each)} ${columnHeaderOf(each)?.toLowerCase() ?? ''}`)?.[1])
    .find(Boolean);
  return word ? `${word.replace('latest', 'last')} ${name}` : name;
}

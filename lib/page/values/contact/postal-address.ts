import { isOneOf } from '../../../core/base/collections';
import { isBlock } from '../../dom/render-text';
import { selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { kindOfLabel, kindOfMarkup } from './contact-signs';
import { firstTextOf, type Segment } from './segments';

const MAX_LINES = 6;
const MAX_LINE_LENGTH = 120;
const STREET_TYPE =
  'street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|place|pl|square|sq|court|ct|close|crescent|terrace|row|parade|highway|hwy|parkway|pkwy|broadway|quay|gardens|walk|hill';
const STREET = new RegExp(
  [
    String.raw`(^|, )\d+[a-z]?([/–-]\d+)?,? ([\p{L}\d.'’-]+ ){1,4}(${STREET_TYPE})\.?( [NSEW]{1,2})?(,|$| (suite|ste|unit|apt|#))`,
    String.raw`^\d+( ?(bis|ter))?,? (rue|avenue|boulevard|chemin|allée|impasse|quai|route|place) \p{L}`,
    String.raw`^[\p{L} .-]*(stra(ß|ss)e|str\.|weg|platz|gasse|allee|damm|straat|laan|gracht|plein|gatan|vägen|gade|vej|veien|katu) \d+ ?[a-z]?(,|$|[/–-]\d)`,
    String.raw`^(via|viale|piazza|corso|calle|avenida|plaza|paseo|rua|ul\.) [\p{L} .'’]+,? \d+[a-z]?(,|$)`,
    String.raw`^(p\.? ?o\.? box|postfach) \d`,
  ].join('|'),
  'iu',
);
/** The postcodes of Britain, Canada and the United States, which no other value looks like. */
const DISTINCT_POSTCODE =
  /\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$|\b[A-Z]\d[A-Z] \d[A-Z]\d$|\p{L},? [A-Z]{2} \d{5}(-\d{4})?$/u;
const POSTCODE_BY_TOWN =
  /(^|, )([A-Z]{1,2}-)?(\d{4,5}|\d\d-\d{3}|\d{3} \d\d)( ?[A-Z]{2})? \p{Lu}\p{Ll}|\b[A-Z]{2,3} \d{4}$/u;
const BUILDING_TYPE = 'unit|suite|house|building|floor|mill|farm|barn|cottage|hall|estate|park|centre|center|yard';
const PREMISES = new RegExp(String.raw`\d|\b(${BUILDING_TYPE}|c/o)\b`, 'i');
const UNNUMBERED = new RegExp(String.raw`^([\p{L}'’-]+ ){1,3}(${STREET_TYPE}|${BUILDING_TYPE}),?$`, 'iu');
const NO_PLACE = /\d[:.]\d\d|\d ?[ap]m\b|\d ?[–-] ?\d+$|[!?]$|\p{Ll}{4}\.$|\p{Sc}/u;

const hasPostcode = ({ value }: Segment) => DISTINCT_POSTCODE.test(value) || POSTCODE_BY_TOWN.test(value);
const holderOf = (segment: Segment) => firstTextOf(segment)?.parentElement as Element;
const blockOf = (segment: Segment) =>
  selfAndAncestors(holderOf(segment)).find((each) => isBlock(each) || each.matches('td, th')) as Element;

/** True if the segment could be a line of an address, and is not a name, a sentence or the opening hours. */
function mayBeLine(segment: Segment): boolean {
  const { value, labelled } = segment;
  if (!/[\p{L}\d]/u.test(value) || value.length > MAX_LINE_LENGTH || (labelled && labelled !== 'address')) return false;
  const holder = holderOf(segment);
  const isName = !segment.labelled && holder.closest('h1, h2, h3, h4, h5, h6, b, strong, button, .fn, .org, .p-name');
  const isLink = holder.closest('a') && !/\d|,/.test(value) && !holder.closest('a')?.querySelector('br');
  return !isName && !isLink && !NO_PLACE.test(value) && !kindOfLabel(value);
}

/** Returns each run of segments that is a postal address. `taken` holds those that are other contact values. */
export function addressesAmong(segments: Segment[], taken: Set<Segment>): Segment[][] {
  const texts = segments.filter(({ text }) => /[\p{L}\d]/u.test(text));
  const addresses: Segment[][] = [];
  const isFree = (segment?: Segment): segment is Segment => !!segment && !taken.has(segment) && mayBeLine(segment);
  for (let at = 0, from = 0; at < texts.length; at++) {
    const first = texts[at] as Segment;
    const isDeclared = first.labelled === 'address' || (!!first.markedBy && kindOfMarkup(first.markedBy) === 'address');
    if (
      !(isDeclared || hasShape(first, texts[at + 1]) || standsAboveNumber(texts.slice(at, at + MAX_LINES), taken)) ||
      !isFree(first)
    )
      continue;
    const run = [first];
    for (
      let i = at - 1;
      !isDeclared && i >= from && isFree(texts[i]) && precedes(texts[i] as Segment, first, texts[i - 1]);
      i--
    )
      run.unshift(texts[i] as Segment);
    while (run.length < MAX_LINES && isFree(texts[at + 1]) && follows(texts[at + 1] as Segment, run))
      run.push(texts[++at] as Segment);
    from = at + 1;
    // An "address" of one word is a host, a wallet or a mere town.
    if (run.length > 1 || /\s|\p{Lo}/u.test(first.value)) addresses.push(run);
  }
  return addresses;
}

function hasShape(segment: Segment, next?: Segment): boolean {
  const { value, marked } = segment;
  if (!/\d/.test(value) || value.length > MAX_LINE_LENGTH) return false;
  if (STREET.test(value) || DISTINCT_POSTCODE.test(value)) return true;
  if (marked === 'place' || marked === 'address' || holderOf(segment).closest('address'))
    return /\p{L}{3}/u.test(value) && kindOf(value) === 'words' && !/^[\d.,]+ ?(km|mi|miles?|m)\b/.test(value);
  return /^\p{Lu}[\p{L} .'’-]+ \d{1,3}[a-z]?$/u.test(value) && !!next && POSTCODE_BY_TOWN.test(next.value);
}

/** True if bare lines begin with a street or premises that have no number, and end in a phone number or the like. */
function standsAboveNumber([first, ...rest]: Segment[], taken: Set<Segment>): boolean {
  const at = rest.findIndex((each) => taken.has(each));
  if (!first || at < 1 || !UNNUMBERED.test(first.value)) return false;
  return rest.slice(0, at + 1).every((each) => blockOf(each) === blockOf(first));
}

/** The first line of a block is a name, unless it names premises. Other bare lines above a postcode are the place's. */
function precedes(segment: Segment, first: Segment, before?: Segment): boolean {
  const block = blockOf(first);
  if (blockOf(segment) !== block || kindOf(segment.value) !== 'words') return false;
  if (PREMISES.test(segment.value)) return true;
  return !STREET.test(first.value) && hasPostcode(first) && !!before && blockOf(before) === block;
}

function follows(segment: Segment, run: Segment[]): boolean {
  const [first, last] = [run[0], run.at(-1)] as [Segment, Segment];
  const declaredBy = first.label ? holderOf(first).closest('dd, td') : first.markedBy;
  if (segment.labelled) return false;
  if (declaredBy?.contains(holderOf(segment)) && (first.label || kindOfMarkup(declaredBy) === 'address')) return true;
  if (segment.marked && segment.marked !== 'address') return false;
  const isCountry = hasPostcode(last) && /^\p{Lu}[\p{L}.]*( \p{Lu}\p{L}*)?$/u.test(segment.value);
  const [mine, theirs] = [blockOf(segment), blockOf(last)];
  // Elements side by side, or one below the other, may as well be other facts.
  const isBareLine = mine === theirs && segment.line !== last.line;
  if (run.some(hasPostcode)) return isBareLine && isCountry;
  if (isBareLine) return segment.value.split(' ').length <= 6 && isOneOf(kindOf(segment.value), 'words', 'number');
  const isInSameElement = !!holderOf(first).closest('address')?.contains(holderOf(segment));
  return isInSameElement || (mine.parentElement === theirs.parentElement && hasPostcode(segment));
}

export const textOfAddress = (run: Segment[]) =>
  run.map(({ value, line }, i) => (i ? (line === run[i - 1]?.line ? ' ' : '\n') : '') + value).join('');

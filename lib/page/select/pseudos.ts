import { KINDS, kindOf } from '../dom/kinds';
import { builtIn } from '../dom/named-elements';
import { isUnread } from '../dom/text';
import { lineage } from '../dom/tree';
import { realOf } from './flat-view';
import { insideFrame } from './frames';

export type Test = (element: Element) => boolean;
/** Works on all that a selector has matched so far. */
export type Cut = (elements: Element[]) => Element[];

const textIn = (element: Element) => (element.textContent ?? '').replace(/\s+/g, ' ');
const like = (css: string) => () => (element: Element) => element.matches(css);
const inputs = (...types: string[]) => types.map((type) => `input[type=${type}]`).join();
const buttons = (type: string) => (): Test => (element) =>
  element.matches('input, button') && (element as HTMLInputElement).type === type;

/** It takes up room. A fetched page has no layout, so there its markup decides. */
function isVisible(element: Element): boolean {
  const real = builtIn(realOf(element));
  if (real.ownerDocument.defaultView) return real.getClientRects().length > 0;
  return (
    !element.matches(inputs('hidden')) && !lineage(element).some((each) => each.localName === 'head' || isUnread(each))
  );
}

/** The pseudo-classes that the browser lacks and that look at one element. Most are jQuery's. */
export const TESTS: Record<string, (argument: string) => Test> = {
  contains: (argument) => {
    const wanted = argument.replace(/\s+/g, ' ');
    return (element) => textIn(element).includes(wanted);
  },
  kind: (argument) => {
    const kind = KINDS.find((each) => each === argument.trim());
    if (!kind) throw new RangeError(`:kind takes one of ${KINDS.join(', ')}`);
    return (element) => kindOf(textIn(element)) === kind;
  },
  visible: () => isVisible,
  hidden: () => (element) => !isVisible(element),
  parent: like(':not(:empty)'),
  header: like('h1, h2, h3, h4, h5, h6'),
  input: like('input, select, textarea, button'),
  button: like(`button, ${inputs('button')}`),
  text: like(`input:not([type]), ${inputs('text')}`),
  ...Object.fromEntries(['checkbox', 'radio', 'password', 'file', 'image'].map((type) => [type, like(inputs(type))])),
  submit: buttons('submit'),
  reset: buttons('reset'),
  selected: like('option:checked'),
  'shadow-root': () => (element) => !!builtIn(realOf(element)).shadowRoot,
};

/** Places count from 0, and from the end when negative. */
const byPlace =
  (slice: (at: number) => [number, number?]) =>
  (argument: string): Cut => {
    if (!/^\s*-?\d+\s*$/.test(argument)) throw new RangeError('a place must be a whole number');
    const n = Number(argument);
    return (all) => all.slice(...(slice(n < 0 ? n + all.length : n).map((end) => end && Math.max(end, 0)) as [number]));
  };
const eq = byPlace((at) => [at, at + 1]);

export const CUTS: Record<string, (argument: string) => Cut> = {
  eq,
  nth: eq,
  lt: byPlace((at) => [0, at]),
  gt: byPlace((at) => [at + 1]),
  first: () => eq('0'),
  last: () => eq('-1'),
  even: () => (all) => all.filter((_, i) => i % 2 === 0),
  odd: () => (all) => all.filter((_, i) => i % 2 === 1),
  iframe: () => (all) => all.flatMap((each) => insideFrame(each) ?? []),
};

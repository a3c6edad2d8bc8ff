import { formatsFor, type LeafFormat } from './leaf-formats';
import type { Leaves } from './records';

const MAX_TEMPLATES = 50;
const MAX_SEARCH_STEPS = 20_000;
/** A code is taken to stand for a label when so many rows have repeated a pair without an exception. */
const MIN_REPEATED_CODES = 6;

/** A record, and the text that the page made of it. An empty cell is an empty text. */
export interface Example {
  leaves: Leaves;
  text: string;
}

export interface ColumnRule {
  /** Returns undefined unless every explanation of the examples gives the same text. */
  derive(leaves: Leaves): string | undefined;
  /** The paths that it reads. */
  paths: string[];
}

/** A place in a template, with every source that gives the same texts in the examples. */
interface Slot {
  texts: string[];
  sources: { path: string; format: LeafFormat }[];
}

export const agreed = <T>(values: (T | undefined)[]) =>
  values.every((value) => value === values[0]) ? values[0] : undefined;

/**
 * Returns the rule that gives each example's text exactly: a template, a template with a stand-in for a blank value,
 * or a table of codes. A text that never varies has none.
 */
export function learnColumn(examples: Example[], lang: string): ColumnRule | undefined {
  if (agreed(examples.map(({ text }) => text)) !== undefined) return;
  const paths = [...new Set(examples.flatMap(({ leaves }) => [...leaves.keys()]))];
  return (
    templateRule(examples, lang) ??
    allOf(paths.flatMap((path) => codeRule(examples, path) ?? [])) ??
    allOf(paths.flatMap((path) => standInRule(examples, path, lang) ?? []))
  );
}

function allOf(rules: ColumnRule[]): ColumnRule | undefined {
  if (!rules.length) return;
  return {
    derive: (leaves) => agreed(rules.map(({ derive }) => derive(leaves))),
    paths: rules.flatMap(({ paths }) => paths),
  };
}

const codeAt = (leaves: Leaves, path: string) => JSON.stringify(leaves.get(path) ?? null);

/** Returns each code's text, or undefined if a code has two. */
function textsByCode(examples: Example[], path: string): Map<string, string> | undefined {
  const texts = new Map(examples.map(({ leaves, text }) => [codeAt(leaves, path), text]));
  return examples.every(({ leaves, text }) => texts.get(codeAt(leaves, path)) === text) ? texts : undefined;
}

/** Codes and labels must pair off. Otherwise a rare label would be put down to any value that only its row has. */
function codeRule(examples: Example[], path: string): ColumnRule | undefined {
  const texts = textsByCode(examples, path);
  if (!texts || new Set(texts.values()).size < texts.size || examples.length - texts.size < MIN_REPEATED_CODES) return;
  // One odd label may have met one odd value by chance.
  if ([...Map.groupBy(examples, ({ text }) => text).values()].filter(({ length }) => length > 1).length < 2) return;
  return { derive: (leaves) => texts.get(codeAt(leaves, path)), paths: [path] };
}

/** True for nothing, or for fixed words such as "Unknown". A page may show another of the record's values instead. */
function isStandIn({ leaves, text }: Example, blank: Example[]): boolean {
  if (!text) return true;
  const holdsValue =
    /\d/.test(text) ||
    [...leaves.values()].some((leaf) => typeof leaf === 'string' && leaf.length > 1 && text.includes(leaf));
  return !holdsValue && blank.filter((other) => other.text === text).length > 1;
}

function standInRule(examples: Example[], path: string, lang: string): ColumnRule | undefined {
  const { blank = [], filled = [] } = Object.groupBy(examples, ({ leaves }) => (leaves.get(path) ? 'filled' : 'blank'));
  const standIns = blank.length > 0 && filled.length > 1 && textsByCode(blank, path);
  const rule = standIns && templateRule(filled, lang);
  // A text that has other values in it only lacks a part when this one is blank.
  if (!rule || rule.paths.some((each) => each !== path) || !blank.every((each) => isStandIn(each, blank))) return;
  return {
    derive: (leaves) => (leaves.get(path) ? rule.derive(leaves) : standIns.get(codeAt(leaves, path))),
    paths: [path, ...rule.paths],
  };
}

export function templateRule(examples: Example[], lang: string): ColumnRule | undefined {
  const texts = examples.map(({ text }) => text);
  if (agreed(texts) !== undefined || texts.includes('')) return;
  const fill = ({ sources }: Slot, leaves: Leaves) =>
    agreed(sources.map(({ path, format }) => format.write(leaves.get(path) ?? null))) || undefined;
  return allOf(
    templatesOf(texts, slotsIn(examples, lang)).map((parts) => ({
      derive(leaves) {
        const filled = parts.map((part) => (typeof part === 'string' ? part : fill(part, leaves)));
        return filled.includes(undefined) ? undefined : filled.join('');
      },
      paths: parts.flatMap((part) => (typeof part === 'string' ? [] : part.sources.map(({ path }) => path))),
    })),
  );
}

/** Returns the values that vary, and that each example's text contains in some format. */
function slotsIn(examples: Example[], lang: string): Slot[] {
  const slots = new Map<string, Slot>();
  const [first] = examples as [Example];
  for (const [path, leaf] of first.leaves) {
    if (agreed(examples.map(({ leaves }) => codeAt(leaves, path)))) continue;
    for (const format of formatsFor(leaf, first.text, lang)) {
      const textIn = ({ leaves }: Example, { write } = format) => write(leaves.get(path) ?? null) ?? '';
      if (!examples.every((example) => example.text.includes(textIn(example) || '\0'))) continue;
      const texts = examples.map((example) => textIn(example));
      if (agreed(texts)) continue;
      const slot = slots.get(texts.join('\0')) ?? { texts, sources: [] };
      slots.set(texts.join('\0'), slot);
      const rivals = format.rivals?.().filter((rival) => examples.every((each, i) => textIn(each, rival) === texts[i]));
      slot.sources.push(...[format, ...(rivals ?? [])].map((each) => ({ path, format: each })));
    }
  }
  return [...slots.values()];
}

/** Returns every way to cut all the texts into the same slots and fixed characters, or none if there are too many. */
function templatesOf(texts: string[], slots: Slot[]): (string | Slot)[][] {
  const templates: (string | Slot)[][] = [];
  const open = [{ parts: [] as (string | Slot)[], offsets: texts.map(() => 0) }];
  // A slot never begins or ends inside a number, or "A-00" and 9 would go on to "A-0010".
  const splitsNumber = (text: string, at: number) => at > 0 && /^\d\d/.test(text.slice(at - 1, at + 1));
  for (let steps = 0, state = open.pop(); state; state = open.pop()) {
    if (++steps > MAX_SEARCH_STEPS || templates.length > MAX_TEMPLATES) return [];
    const { parts, offsets } = state;
    if (texts.every((text, i) => offsets[i] === text.length)) templates.push(parts);
    const fixed = agreed(texts.map((text, i) => text[offsets[i] as number]));
    const last = parts.at(-1);
    if (fixed)
      open.push({
        parts: typeof last === 'string' ? parts.with(-1, last + fixed) : [...parts, fixed],
        offsets: offsets.map((at) => at + 1),
      });
    for (const slot of slots) {
      const ends = offsets.map((at, i) => at + (slot.texts[i] as string).length);
      const fits = (text: string, i: number) =>
        text.slice(offsets[i], ends[i]) === slot.texts[i] &&
        !splitsNumber(text, offsets[i] as number) &&
        !splitsNumber(text, ends[i] as number);
      if (texts.every(fits)) open.push({ parts: [...parts, slot], offsets: ends });
    }
  }
  return templates;
}

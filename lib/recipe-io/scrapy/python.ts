const INDENT = '    ';
const WIDTH = 110;

const hex = (letter: string) => letter.charCodeAt(0).toString(16).padStart(4, '0');

/** Returns a value as a Python literal. Text is always quoted, so a name or a selector cannot become code. */
function literal(value: unknown, indent = ''): string {
  if (typeof value === 'string')
    return JSON.stringify(value).replace(/[\u007F-\u00A0\u2028\u2029\uFEFF]/g, (odd) => `\\u${hex(odd)}`);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : 'float("inf")';
  if (!value) return 'None';
  if (value instanceof RegExp) return `re.compile(${literal(ownPattern(value.source))}${flagsOf(value)})`;
  const inner = indent + INDENT;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  const parts = Array.isArray(value)
    ? value.map((each) => literal(each, inner))
    : entries.flatMap(([key, each]) => (each === undefined ? [] : `${literal(key)}: ${literal(each, inner)}`));
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const line = `${open}${parts.join(', ')}${close}`;
  if (indent.length + line.length <= WIDTH && !line.includes('\n')) return line;
  const isPacked = parts.every((part) => part.length < 24);
  const lines = isPacked
    ? Array.from({ length: Math.ceil(parts.length / 6) }, (_, i) => parts.slice(6 * i, 6 * i + 6).join(', '))
    : parts;
  return `${open}\n${lines.map((each) => `${inner}${each},\n`).join('')}${indent}${close}`;
}

/** Translates a JavaScript pattern for Python's `re`. Returns undefined for one that Python cannot run. */
export function pythonPattern(pattern: string): string | undefined {
  const bare = pattern
    .replace(/\\[^pPk]/g, 'x')
    .replace(/\[[^\]]+\]/g, (set) => (/\\p|^\[\^\]/i.test(set) ? set : 'x'));
  if (/\\[pPk]|\[\^\]|\(\?<[=!](?:[^()]|\([^()]*\))*?([*+|]|(?<!\()\?|\{\d*,)/.test(bare)) return;
  return pattern.replace(/\\.|\(\?<(?=\w)/g, (found) => (found === '(?<' ? '(?P<' : found));
}

export const pythonAssignments = (named: Record<string, unknown>) =>
  Object.entries(named)
    .map(([name, value]) => `${name} = ${literal(value)}\n`)
    .join('');

const flagsOf = ({ ignoreCase }: RegExp) => (ignoreCase ? ', re.I' : '');

/** Python's word characters also hold numerals such as ² and ½. */
const LETTER = String.raw`[^\W\d_²³¹¼-¾⁰⁴-⁹⅐-⅞]`;
const ESCAPES: Record<string, string> = {
  '\\d': '[0-9]',
  '\\D': '[^0-9]',
  '\\b': '(?a:\\b)',
  '\\w': '(?a:\\w)',
  '\\W': '(?a:\\W)',
  '\\p{L}': LETTER,
  $: '\\Z',
};

/** Translates one of Gleaner's own patterns exactly, although Python's `re` has no Unicode properties. */
function ownPattern(source: string): string {
  return source.replace(/\[(\^?)((?:\\.|[^\]])*)\]|\\p\{\w+\}|\\.|\$/g, (token, not?: string, set?: string) => {
    if (set === undefined) return ESCAPES[token] ?? (token.startsWith('\\p') ? `[${membersOf(token)}]` : token);
    const listed = set.replace(/\\p\{\w+\}|\\.|\[/g, (each) => {
      if (each.startsWith('\\p')) return each === '\\p{L}' ? '' : membersOf(each);
      return { '\\d': '0-9', '\\w': 'A-Za-z0-9_', '[': '\\[' }[each] ?? each;
    });
    if (!set.includes('\\p{L}')) return `[${not}${listed}]`;
    const any = listed ? `${LETTER}|[${listed}]` : LETTER;
    return not ? `(?:(?!${any})[\\s\\S])` : `(?:${any})`;
  });
}

const knownMembers = new Map<string, string>();

/** Returns the characters of the Basic Multilingual Plane that have a Unicode property, as the inside of a class. */
function membersOf(property: string): string {
  if (!knownMembers.has(property)) {
    const plane = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).join('');
    const spelt = (letter = '') => (letter === '$' ? letter : `\\u${hex(letter)}`);
    const runs = Array.from(plane.matchAll(new RegExp(`${property}+`, 'gu')), ([run]) =>
      run.length > 1 ? `${spelt(run[0])}-${spelt(run.at(-1))}` : spelt(run),
    );
    knownMembers.set(property, runs.join(''));
  }
  return knownMembers.get(property) as string;
}

const INDENT = '    ';
const WIDTH = 110;

/** A value as a Python literal. Text is always quoted, so a name or a selector cannot become code. */
export function literal(value: unknown, indent = ''): string {
  if (typeof value === 'string')
    return JSON.stringify(value).replace(
      /[\u007F-\u00A0\u2028\u2029\uFEFF]/g,
      (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : 'float("inf")';
  if (!value) return 'None';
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

/** A JavaScript pattern for Python's `re`. Nothing for one that it cannot run. */
export function pythonPattern(pattern: string): string | undefined {
  const bare = pattern
    .replace(/\\[^pPk]/g, 'x')
    .replace(/\[[^\]]+\]/g, (set) => (/\\p|^\[\^\]/i.test(set) ? set : 'x'));
  if (/\\[pPk]|\[\^\]|\(\?<[=!](?:[^()]|\([^()]*\))*?([*+|]|(?<!\()\?|\{\d*,)/.test(bare)) return;
  return pattern.replace(/\\.|\(\?<(?=\w)/g, (found) => (found === '(?<' ? '(?P<' : found));
}

import { messageOf } from '../../core/base/errors';
import { describeJsonError } from '../../page/formats/json';

const DOUBLE = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const SINGLE = String.raw`'[^'\\\n]*(?:\\.[^'\\\n]*)*'`;
const KEY = String.raw`["']?\bselectors["']?\s*:\s*\\?\[`;
/** An apostrophe in prose starts no string. */
const TOKEN = new RegExp(String.raw`(${KEY})|\\.|${DOUBLE}|(?<=[{[,:]\s{0,40})${SINGLE}|[{}]`, 'g');
const LOOSE = new RegExp(String.raw`${DOUBLE}|${SINGLE}|\\(.)|,(?=\s*[}\]])|\u00A0|[A-Za-z_$][\w$\\]*`, 'g');
const LITERALS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };
/** Matches the mark at the start of a commented or quoted line. */
const LINE_START = /^[ \t]*(#+|>+|\/\/)/gm;

/**
 * Returns each object with a "selectors" list in a text, whatever surrounds it. A damaged one is returned as an Error.
 */
export function findSitemaps(whole: string): unknown[] {
  if (!whole.includes('selectors')) return [];
  // A word processor curls every quotation mark.
  const text = (/["']selectors/.test(whole) ? whole : whole.replace(/[“”]/g, '"')).replace(LINE_START, blank);
  const found: unknown[] = [];
  const open: { at: number; isSitemap?: boolean }[] = [];
  for (const { 0: token, 1: key, index } of text.matchAll(TOKEN)) {
    if (token === '{') open.push({ at: index });
    else if (key) Object.assign(open.at(-1) ?? {}, { isSitemap: true });
    else if (token === '}') {
      const { at, isSitemap } = open.pop() ?? {};
      if (isSitemap) found.push(parseLooseJson(text.slice(at, index + 1)));
    } else if (/\{.*selectors/.test(token.slice(token.indexOf('{')))) found.push(...findSitemaps(unquote(token)));
  }
  if (open.some(({ isSitemap }) => isSitemap)) found.push(new Error('it is cut short, and lacks its closing bracket'));
  return found;
}

const blank = (text: string) => ' '.repeat(text.length);

/** Parses JSON, also as Python or JavaScript writes it or as Markdown escapes it. Nothing is evaluated. */
function parseLooseJson(source: string): unknown {
  const json = source.replace(LOOSE, (token, escaped) => {
    if (/^["']/.test(token)) return JSON.stringify(unquote(token));
    if (escaped || token === ',' || token === '\u00A0') return escaped ?? '';
    const isValue = /^(true|false|null|e\d*)$/i.test(token);
    return Object.hasOwn(LITERALS, token)
      ? (LITERALS[token] as string)
      : isValue
        ? token
        : `"${token.replaceAll('\\', '')}"`;
  });
  try {
    return JSON.parse(json);
  } catch (error) {
    // The excerpt in V8's message is removed, because it may hold a password.
    return new Error(
      `it is not valid JSON: ${describeJsonError(json, messageOf(error)).replace(/,? ?(\.\.\.)?".*/s, '')}`,
    );
  }
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** A backslash that JSON does not know is kept as part of a pattern or a selector, unless it is Markdown's escape. */
function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(u[\da-f]{4}|.)/gi, (whole, what: string) => {
    if (what.length > 1) return String.fromCharCode(Number.parseInt(what.slice(1), 16));
    return ESCAPES[what] ?? (/["'\\/_]/.test(what) ? what : whole);
  });
}

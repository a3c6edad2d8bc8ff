/** Matches a key, a colon and a value. Sites also leave the colon out, and write "User agent". */
const RECORD = /^[\s\uFFFD]*(user[-_ ]?agent|[a-z-]+)(?:\s*:|\s)(.*)$/is;
const PRODUCT_TOKEN = /^(\*(?!\S)|[a-z_-]+)/i;
/** Matches a percent escape, or a character that must be escaped in an address. */
const ESCAPABLE = /%[\da-f]{2}|[^!-~]/giu;
/** These characters stay escaped, because decoding them would change the structure of the address. */
const DELIMITER = /[/?&=#%]/;

interface Rule {
  allows: boolean;
  /** The literal pieces between the wildcards. */
  parts: string[];
  isAnchored: boolean;
  hasQuery: boolean;
  octets: number;
}

interface RobotsTxt {
  allows(url: string): boolean;
  delayMs: number;
}

export const sitemapsInRobots = (text: string) =>
  parseRecords(text).flatMap(({ key, value }) => (key === 'sitemap' && value ? value : []));

/** Parses the rules that a robots.txt gives the crawler `agent`, following RFC 9309. */
export function parseRobots(text: string, agent: string): RobotsTxt {
  const groups = new Map<string, { rules: Rule[]; delayMs: number }>();
  const names = [agent.toLowerCase(), '*'];
  let [agents, delayAgents] = [new Set<string>(), new Set<string>()];
  let [hasRules, hasDelay] = [false, false];
  const groupsOf = (some: Set<string>) => [...some].flatMap((name) => groups.get(name) ?? []);
  for (const { key, value } of parseRecords(text)) {
    if (key === 'useragent') {
      // Only a rule ends a group's list of agents, but a delay applies just to the agents directly above it.
      if (hasRules) agents = new Set();
      if (hasRules || hasDelay) delayAgents = new Set();
      [hasRules, hasDelay] = [false, false];
      const name = PRODUCT_TOKEN.exec(value)?.[0].toLowerCase() ?? '';
      if (!names.includes(name)) continue;
      if (!groups.has(name)) groups.set(name, { rules: [], delayMs: 0 });
      agents.add(name);
      delayAgents.add(name);
    } else if (key === 'allow' || key === 'disallow') {
      hasRules = true;
      if (value) for (const { rules } of groupsOf(agents)) rules.push(parseRule(value, key === 'allow'));
    } else if (key === 'crawldelay') {
      hasDelay = true;
      const delayMs = Number.parseFloat(value) * 1000;
      if (Number.isFinite(delayMs))
        for (const group of groupsOf(delayAgents)) group.delayMs = Math.max(group.delayMs, delayMs);
    }
  }
  const [{ rules, delayMs } = { rules: [], delayMs: 0 }] = groupsOf(new Set(names));
  rules.sort((a, b) => b.octets - a.octets || Number(b.allows) - Number(a.allows));
  return { delayMs, allows: (url) => isAllowed(url, rules) };
}

function parseRecords(text: string): { key: string; value: string }[] {
  return text.split(/[\r\n]/).flatMap((line) => {
    const [, key, value = ''] = RECORD.exec(line.split('#', 1)[0] ?? '') ?? [];
    return key ? { key: key.toLowerCase().replace(/[-_ ]/g, ''), value: value.trim() } : [];
  });
}

function parseRule(pattern: string, allows: boolean): Rule {
  const isAnchored = pattern.endsWith('$');
  const parts = unescapeQuery(isAnchored ? pattern.slice(0, -1) : pattern)
    .split('*')
    .map(normalizeEscapes);
  const octets = parts.join('*').length + Number(isAnchored);
  return { allows, parts, isAnchored, hasQuery: pattern.includes('?'), octets };
}

/** The first matching rule decides, so `rules` must be sorted by precedence. */
function isAllowed(url: string, rules: Rule[]): boolean {
  // `search` would lose a question mark with nothing after it.
  const path = new URL(url).href.replace(/^[^/]*\/\/[^/]*|#.*/g, '');
  if (path === '/robots.txt') return true;
  const [asWritten, withQuery] = [normalizeEscapes(path), normalizeEscapes(unescapeQuery(path))];
  return rules.find((rule) => matches(rule, rule.hasQuery ? withQuery : asWritten))?.allows ?? true;
}

/** Matching each part at its earliest position leaves the most room for the rest, so no backtracking is needed. */
function matches({ parts, isAnchored }: Rule, path: string): boolean {
  let at = 0;
  return parts.every((part, i) => {
    const isEnd = isAnchored && i === parts.length - 1;
    const found = isEnd ? path.length - part.length : i ? path.indexOf(part, at) : 0;
    if (found < at || (!i && found) || !path.startsWith(part, found)) return false;
    at = found + part.length;
    return true;
  });
}

/** Gives equivalent spellings one form: "~" and "%7E", "[" and "%5b", "ö" and "%C3%B6". */
function normalizeEscapes(text: string): string {
  return text.toWellFormed().replace(ESCAPABLE, (found) => {
    if (found[0] !== '%') return encodeURIComponent(found);
    const letter = String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return /[!-~]/.test(letter) && !DELIMITER.test(letter) ? letter : found.toUpperCase();
  });
}

/** A slash or a question mark has no special meaning in a query, so its escaped form is equivalent there. */
const unescapeQuery = (text: string) =>
  text.replace(/\?.*/s, (query) => query.replace(/%[23]F/gi, (found) => decodeURIComponent(found)));

const CLOCK = String.raw`(\d\d?)(?:[:h](\d\d)(:\d\d(?:\.\d+)?)?|\.(\d\d)(?= ?(?:[ap]\.?m|uhr|uur)\b)|(?= ?(?:[ap]\.?m|uhr|uur|h)\b))`;
export const TIME = new RegExp(String.raw`(?<![\d:.])${CLOCK}(?: ?(?:([ap])\.?m\b\.?|uhr|uur|h\b))?`, 'i');
export const OFFSET = /^( ?)\(?(GMT|UTC?)? ?([-+−])(\d\d?)(:?)(\d\d)?(?![\d:]|\.\d)/;
export const ZONE_NAME = /^ ?\(?([A-Z]{1,4})\b( ?[-+−–] ?\d)?/;
export const AFTERNOON = /오후|下午|晚上|午後|(?<!\p{L})م(?!\p{L})/u;
export const FORENOON = /오전|上午|凌晨|午前|(?<!\p{L})ص(?!\p{L})/u;

/** The zone names that mean exactly one offset. "CST", "IST" and "PT" are ambiguous. */
export const ZONES: Record<string, string> = {
  Z: 'Z',
  GMT: 'Z',
  UT: 'Z',
  UTC: 'Z',
  EST: '-05:00',
  EDT: '-04:00',
  CDT: '-05:00',
  MST: '-07:00',
  MDT: '-06:00',
  PST: '-08:00',
  PDT: '-07:00',
  BST: '+01:00',
  CET: '+01:00',
  MEZ: '+01:00',
  CEST: '+02:00',
  MESZ: '+02:00',
  JST: '+09:00',
  KST: '+09:00',
};

/**
 * Returns the time in a text as the end of an ISO 8601 date: "" if there is none, and undefined for a time range or an
 * unclear zone.
 */
export function timeIn(text: string): string | undefined {
  const match = TIME.exec(text);
  if (!match) return '';
  const [whole, hours, byColon, seconds = '', byPoint, letter] = match;
  const minutes = byColon ?? byPoint ?? '00';
  const half = letter?.toLowerCase() ?? (AFTERNOON.test(text) ? 'p' : FORENOON.test(text) && 'a');
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const rest = text.slice(match.index + whole.length);
  const offset = offsetIn(rest, hour, !!seconds);
  const zone = offset ?? zoneNamedIn(rest);
  if (TIME.test(offset ? rest.replace(OFFSET, '') : rest) || /\d ?[-–] ?$/.test(text.slice(0, match.index))) return;
  if (hour > 23 || Number(minutes) > 59 || zone === undefined) return;
  return `T${String(hour).padStart(2, '0')}:${minutes}${seconds}${zone}`;
}

function offsetIn(rest: string, hour: number, hasSeconds: boolean): string | undefined {
  const [, gap, name, sign, hours, colon, minutes] = OFFSET.exec(rest) ?? [];
  if (!hours || Number(hours) > 14 || !/^(00|30|45)$/.test(minutes ?? '00')) return;
  // "10:00-12:00" is a range. An offset follows a space, and as the end of a range it would lie before the start.
  const maybeSpan = sign === '-' && (colon || !minutes) && !(gap && Number(hours) < hour);
  if (!name && (hours.length < 2 || (maybeSpan && !hasSeconds))) return;
  return `${sign === '+' ? '+' : '-'}${hours.padStart(2, '0')}:${minutes ?? '00'}`;
}

function zoneNamedIn(rest: string): string | undefined {
  const [, name = '', shifted] = ZONE_NAME.exec(rest) ?? [];
  if (shifted || /^ ?[-+−–]\d/.test(rest)) return;
  return ZONES[name] ?? (/.T$/.test(name) ? undefined : '');
}

const CLOCK = String.raw`(\d\d?)(?:[:h](\d\d)(:\d\d)?|\.(\d\d)(?= ?(?:[ap]\.?m|uhr|uur)\b)|(?= ?(?:[ap]\.?m|uhr|uur|h)\b))`;
const TIME = new RegExp(String.raw`(?<![\d:.])${CLOCK} ?(?:([ap])\.?m\b\.?|uhr|uur|h\b)? ?`, 'gi');
const OFFSET = /^(?:(?:GMT|UTC?) ?([+-])(\d\d?)(?::?(\d\d))?|([+-])(\d\d):?(\d\d))\b/;
const AFTERNOON = /오후|下午|晚上|午後|(?<!\p{L})م(?!\p{L})/u;
const FORENOON = /오전|上午|凌晨|午前|(?<!\p{L})ص(?!\p{L})/u;

/** Those that mean one offset. "CST", "IST" and "PT" do not. */
const ZONES: Record<string, string> = {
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

/** The time in a text, as the end of an ISO 8601 date. "" for none, and nothing for a span or an unclear zone. */
export function timeIn(text: string): string | undefined {
  const [match, second] = text.matchAll(TIME);
  if (!match) return '';
  const [whole, hours, byColon, seconds = '', byPoint, letter] = match;
  const minutes = byColon ?? byPoint ?? '00';
  const half = letter?.toLowerCase() ?? (AFTERNOON.test(text) ? 'p' : FORENOON.test(text) && 'a');
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const zone = zoneIn(text.slice(match.index + whole.length));
  if (second || hour > 23 || Number(minutes) > 59 || zone === undefined) return;
  if (/\d ?[-–] ?$/.test(text.slice(0, match.index))) return;
  return `T${String(hour).padStart(2, '0')}:${minutes}${seconds}${zone}`;
}

function zoneIn(rest: string): string | undefined {
  const [sign, hours, minutes = '00'] = OFFSET.exec(rest)?.slice(1).filter(Boolean) ?? [];
  if (hours) return `${sign}${hours.padStart(2, '0')}:${minutes}`;
  const name = /^\(?([A-Z]{1,4})\b/.exec(rest)?.[1] ?? '';
  return ZONES[name] ?? (/.T$/.test(name) ? undefined : '');
}

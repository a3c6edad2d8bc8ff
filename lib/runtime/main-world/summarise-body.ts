import type { BodySummary } from '../rpc/main-world-bridge';

const MAX_DEPTH = 4;
/** A longer text is data and no error message, and parsing it a second time would slow the page. */
const MAX_TEXT_LENGTH = 500_000;
const HAS_MORE = /^has_?(more|next)(_?(pages?|results|items))?$|^more$/i;
const ERROR = /^(errors?|error_?(message|msg)|exception)$/i;
/** Some APIs put these words in their error key when nothing is wrong. */
const NO_ERROR =
  /^(0|false|null|none|ok|success)$|\bno (more|further|error|results?|items?|posts?|data|records?)\b|\bend of\b/i;

/** Says what a response's parsed JSON means for a list. */
export function summariseJson(json: unknown): BodySummary {
  const arrays: unknown[][] = [];
  const flags = new Set<boolean>();
  let hasError = false;
  const visit = (value: unknown, depth: number) => {
    if (Array.isArray(value)) return void arrays.push(value);
    if (!(value instanceof Object) || depth > MAX_DEPTH) return;
    for (const [key, inner] of Object.entries(value)) {
      if (HAS_MORE.test(key) && typeof inner === 'boolean') flags.add(inner);
      else if (depth === 0 && ERROR.test(key)) hasError ||= isErrorValue(inner);
      else if (depth === 0 && key === 'status' && inner === 'error') hasError ||= !NO_ERROR.test(JSON.stringify(value));
      else visit(inner, depth + 1);
    }
  };
  visit(json, 0);
  const hasItems = arrays.some((array) => array.length > 0);
  if (hasError && !hasItems) return { isError: true };
  return { isEmpty: arrays.length ? !hasItems : undefined, hasMore: flags.size === 1 ? flags.has(true) : undefined };
}

/** Returns undefined for a text that is not JSON. */
export function summariseText(text: string): BodySummary | undefined {
  if (text.length > MAX_TEXT_LENGTH || !/^\s*[[{]/.test(text)) return;
  try {
    return summariseJson(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function isErrorValue(value: unknown): boolean {
  if (value instanceof Object) return Object.values(value).some(isErrorValue);
  return !!value && !NO_ERROR.test(String(value));
}

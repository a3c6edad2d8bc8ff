import type { Scalar } from '../../core/model/values';
import type { Datum } from '../dom/json-path';
import { absolute } from '../dom/link';
import { plainText } from '../dom/text';
import { pair } from './pairs';

/** A value of JSON or CSV by a field's `read`. A list or an object is its JSON. */
export function readDatum({ value }: Datum, read = 'text', base: string): Scalar[] {
  if (read === 'pairs') {
    const entries = typeof value === 'object' && !Array.isArray(value) ? Object.entries(value ?? {}) : [];
    return entries.flatMap(([key, each]) => pair(key, String(scalarOf(each) ?? '')) ?? []);
  }
  const scalar = scalarOf(value);
  if (scalar === undefined) return [];
  if (read === 'link' || read === 'image') return [absolute(String(scalar), base) ?? []].flat();
  return read === 'plain' ? [plainText(String(scalar)) || []].flat() : [scalar];
}

function scalarOf(value: unknown): Scalar | undefined {
  if (value === null || typeof value === 'number') return value ?? undefined;
  const text = typeof value === 'object' ? JSON.stringify(value).replace(/^(\[\]|\{\})$/, '') : String(value);
  return text.trim() || undefined;
}

import type { CleaningStep } from '../recipe/schema';
import { currencyIn, isUpperBound, rangeEndsOf } from './amount-ranges';

/** What a step without a pattern makes of a text: one value, or for `rows` several. An empty one is no value. */
export function applyCleaningStep(value: string, step: CleaningStep, locale?: string): string | string[] {
  const { text = '', part = 1 } = step;
  const at = value.indexOf(text);
  switch (step.do) {
    case 'before':
      return at < 0 ? value : value.slice(0, at);
    case 'after':
      return at < 0 ? value : value.slice(at + text.length);
    case 'replace':
      return value.replaceAll(text, () => step.with ?? '');
    case 'part':
      return value
        .split(text)
        .slice(part - 1, step.rest ? undefined : part)
        .join(text);
    case 'rows':
      return value.split(text || '\n');
    case 'lower':
      return value.toLocaleLowerCase(locale);
    case 'upper':
      return value.toLocaleUpperCase(locale);
    case 'title':
      return value
        .toLocaleLowerCase(locale)
        .replace(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu, (first) => first.toLocaleUpperCase(locale));
    case 'lowest':
      return rangeEndsOf(value, locale)?.[0] ?? (isUpperBound(value) ? '' : value);
    case 'highest':
      return rangeEndsOf(value, locale)?.[1] ?? value;
    case 'currency':
      return currencyIn(value) ?? '';
    default:
      return value;
  }
}

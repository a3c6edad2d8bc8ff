import type { CleaningStep } from '../recipe/schema';
import { isUpperBound, rangeEndsOf } from './amount-ranges';
import { currencyIn } from './currency';

/** Applies a step that has no pattern. Only `rows` returns several values, and an empty string means no value. */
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

import type { CleaningStep } from '../recipe/schema';

export interface PatternJob {
  step: CleaningStep;
  values: string[];
}

/** Gives null for a value on which the pattern took too long. */
export type PatternMatcher = (job: PatternJob) => Promise<(string | null)[]>;

/** JavaScript's own syntax. `(?i)` at its start ignores case. */
export function compilePattern(pattern: string, flags = ''): RegExp {
  const source = pattern.replace(/^\(\?i\)/, '');
  return new RegExp(source, flags + (source === pattern ? '' : 'i') + (/\\p\{/i.test(source) ? 'u' : ''));
}

/** It cannot be stopped, so only a worker may call what this gives. */
export function compilePatternStep({
  do: action,
  pattern = '',
  with: template,
}: CleaningStep): (value: string) => string {
  const expression = compilePattern(pattern, action === 'replace' ? 'g' : '');
  if (action === 'replace') return (value) => value.replace(expression, template ?? '');
  return (value) => {
    const match = expression.exec(value);
    if (!match || template === undefined) return (match?.length === 1 ? match[0] : match?.slice(1).find(Boolean)) ?? '';
    return template.replace(
      /\$(?:(&)|(\d\d?)|<(\w+)>)/g,
      (_, whole, n, name) => (name ? match.groups?.[name] : match[whole ? 0 : Number(n)]) ?? '',
    );
  };
}

import type { CleaningStep } from '../recipe/schema';

export interface PatternJob {
  step: CleaningStep;
  values: string[];
}

/** A matcher returns null for each value on which the pattern timed out. */
export type PatternMatcher = (job: PatternJob) => Promise<(string | null)[]>;

/** The syntax is JavaScript's, except that a leading `(?i)` ignores case. */
export function compilePattern(pattern: string, flags = ''): RegExp {
  const source = pattern.replace(/^\(\?i\)/, '');
  return new RegExp(source, flags + (source === pattern ? '' : 'i') + (/\\p\{/i.test(source) ? 'u' : ''));
}

/** A match cannot be interrupted, so only a Web Worker may call the returned function. */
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

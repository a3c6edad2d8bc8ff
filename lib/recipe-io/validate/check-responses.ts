import { clicksItems } from '../../core/recipe/live';
import { parseRead } from '../../core/recipe/read';
import type { RecipePath, ValidationError } from '../../core/recipe/recipe-error';
import type { PageType } from '../../core/recipe/schema';
import { scopesIn } from '../../core/recipe/scopes';
import { sourceFormatOf } from '../../core/recipe/source-format';
import { selectorError } from '../../page/select/select';

/** Yields the errors in a page type's keys for the data that its page receives. */
export function* responseErrors(page: PageType, path: RecipePath): Generator<ValidationError> {
  const format = sourceFormatOf(page);
  if (page.response) {
    const at = [...path, 'response'];
    if (format !== 'json' && format !== 'csv') yield { path: at, cause: 'needs "format" to be "json" or "csv"' };
    if (page.next || page.scroll || page.post || clicksItems(page))
      yield { path: at, cause: 'is what the page asks for by itself, so it cannot be paged, posted or clicked' };
  }
  for (const { scope, path: inner } of scopesIn(page, path))
    for (const [i, { read, inRecord }] of (scope.fields ?? []).entries()) {
      const parsed = parseRead(read);
      const at = [...inner, 'fields', i, parsed.kind === 'record' ? 'read' : 'inRecord'];
      const cause = selectorError((parsed.kind === 'record' ? parsed.path : inRecord) ?? '$');
      if (cause) yield { path: at, cause };
      if (parsed.kind === 'record' && (format !== 'html' || inner.length !== path.length + 2))
        yield { path: at, cause: 'can read a record only in an outermost list of a web page' };
    }
}

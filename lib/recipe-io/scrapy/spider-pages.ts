import { isOneOf } from '../../core/base/collections';
import { selectorOf } from '../../core/recipe/field';
import { isLive } from '../../core/recipe/live';
import { readsAs, readsText } from '../../core/recipe/read';
import type { ColumnRules, Field, List, PageType, Recipe, Scope } from '../../core/recipe/schema';
import { sourceFormatOf } from '../../core/recipe/source-format';
import { toXPaths, UntranslatableError } from '../../page/select/to-xpath';
import { pythonPattern } from './python';

const isSupportedRead = (read?: string) =>
  readsText(read) || read === 'link' || readsAs(read, 'pairs', 'count', 'image', 'html', 'attribute');

/** Writes a recipe's page types as the spider's data, and collects what the spider cannot do. */
export class SpiderPages {
  readonly unsupported: string[] = [];

  all({ pages }: Recipe) {
    return new Map(Object.entries(pages).map(([type, page]) => [type, this.page(`“${type}”`, page)]));
  }

  rules(what: string, { clean, type, locale, required, save }: ColumnRules) {
    if (save) this.unsupported.push(`${what} saves files`);
    const steps = clean?.map(({ pattern, ...step }) => {
      const ported = pattern && pythonPattern(pattern);
      if (pattern && !ported)
        this.unsupported.push(`${what} has a regular expression that Python cannot run, ${pattern}`);
      return { ...step, pattern: ported };
    });
    return { type, locale, required, clean: steps };
  }

  private page(name: string, page: PageType) {
    const { by = 'link', selector = '', all, read } = page.next ?? {};
    if (isLive(page)) this.unsupported.push(`${name} is a live page type, which needs a real tab`);
    else if (sourceFormatOf(page) !== 'html')
      this.unsupported.push(`${name} reads ${sourceFormatOf(page).toUpperCase()}`);
    else if (!isOneOf(by, 'link', 'number', 'auto') || read)
      this.unsupported.push(`${name} finds its next page by “${read ?? by}”`);
    else {
      const next = page.next && {
        xpath: this.xpath(`The Next of ${name}`, selector),
        by: by === 'number' ? by : undefined,
        all,
      };
      return { ...this.scope(name, page), next };
    }
  }

  private scope(name: string, { fields, lists, links }: Scope): object {
    return {
      fields: fields?.map((field) => this.field(field)),
      lists: lists?.map((list: List) => ({
        xpath: this.xpath(`A list of ${name}`, list.selector),
        ...this.scope(name, list),
      })),
      links: links?.map(({ selector, to, all, once, address, read = 'link' }) => {
        if (address || read !== 'link')
          this.unsupported.push(`The link to “${to}” does not take its address from an href`);
        return { xpath: this.xpath(`The link to “${to}”`, selector), to, all, once };
      }),
    };
  }

  private field(field: Field) {
    const { name, read, all, except, firstPage } = field;
    const what = `The column “${name}”`;
    if (!isSupportedRead(read)) this.unsupported.push(`${what} is read as “${read}”`);
    return {
      name,
      xpath: this.xpath(what, selectorOf(field)),
      read,
      all,
      except,
      firstPage,
      ...this.rules(what, field),
    };
  }

  private xpath(what: string, selector: string): string | string[] {
    try {
      const fallbacks = toXPaths(selector, true).map((paths) => paths.join(' | '));
      return fallbacks.length > 1 ? fallbacks : (fallbacks[0] as string);
    } catch (error) {
      if (!(error instanceof UntranslatableError)) throw error;
      this.unsupported.push(`${what} has no XPath: ${error.message}`);
      return '';
    }
  }
}

import { bodyParametersOf, mutationIn, parsePost, postRequestFor } from '../../core/recipe/post';
import type { RecipePath, ValidationError } from '../../core/recipe/recipe-error';
import type { PageType, Post, Recipe } from '../../core/recipe/schema';
import { linksIn } from '../../core/recipe/scopes';
import { sourceFormatOf } from '../../core/recipe/source-format';

const MAX_BODY_LENGTH = 100_000;

/** Yields the errors of a page type that is requested by POST. It posts only to addresses that the recipe spells out. */
export function* postErrors(type: string, page: PageType, { start, pages }: Recipe): Generator<ValidationError> {
  const { post, next } = page;
  if (!post) return;
  const path: RecipePath = ['pages', type, 'post'];
  const cause = bodyError(post);
  if (cause) yield { path, cause };
  if (sourceFormatOf(page) === 'html')
    yield { path, cause: 'is only for JSON, XML and CSV; for a web page’s form, record its steps' };
  if (start.page === type && start.sitemap) yield { path, cause: 'cannot be sent to the pages of a sitemap' };
  if (Object.values(pages).some((each) => linksIn(each).some(({ to, address }) => to === type && !address)))
    yield { path, cause: 'cannot be sent to an address that a page gives, so each link to it needs an "address"' };
  if (next && !next.param)
    yield { path: ['pages', type, 'next'], cause: 'must go by "cursor", "page" or "offset" where the page type posts' };
  else if (next?.param?.startsWith('variables.') && !post.ask && !bodyParametersOf(post).has(next.param))
    yield { path: ['pages', type, 'next', 'param'], cause: 'names no variable of the body' };
}

function bodyError(post: Post): string | undefined {
  const { json, form, graphql, variables, ask } = post;
  if ([json, form, graphql, ask].filter((each) => each !== undefined).length !== 1)
    return 'needs exactly one of "json", "form" and "graphql"';
  if (variables && !graphql) return 'may have "variables" only beside "graphql"';
  if (ask) return;
  const request = postRequestFor('https://site.invalid/', post);
  if (request.body.length > MAX_BODY_LENGTH) return `is longer than ${MAX_BODY_LENGTH.toLocaleString('en')} characters`;
  const mutation = mutationIn(request);
  return mutation && `is ${mutation}, and Gleaner only reads`;
}

/** Parses a body that a person has typed. Throws if no recipe may have it. */
export function parseTypedPost(text: string): Post {
  const post = parsePost(text);
  const cause = bodyError(post);
  if (cause) throw new Error(`The body ${cause}.`);
  return post;
}

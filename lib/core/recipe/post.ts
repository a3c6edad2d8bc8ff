// A visit is known by its address. So a page number, a cursor or an id that belongs in a POST body stands in the
// address as a parameter, and moves into the body when the request is sent.

import { withParameter } from '../url/address';
import { declaredVariablesOf, hasMutation } from './graphql';
import type { Post, Recipe } from './schema';

const MAX_DEPTH = 12;
const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
const COUNTER = /(page(_?(no|num(ber)?|index))?|offset|skip)$/i;

type Entry = [name: string, value: unknown];

/** A request as it is sent. */
export interface PostRequest {
  url: string;
  body: string;
  contentType: string;
  /** The parameters that have moved from the address into the body. */
  moved: [name: string, value: string][];
}

const dataOf = ({ json, graphql, variables = {} }: Post) =>
  graphql === undefined ? json : { query: graphql, variables };

function leavesOf(value: unknown, path: string[] = []): Entry[] {
  if (typeof value !== 'object' || !value) return [[path.join('.'), value]];
  if (path.length > MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

/** Returns the places of a body that a parameter can fill, such as "variables.after", with the values that they have. */
export function bodyParametersOf(post: Post = {}): Map<string, unknown> {
  const { form, json, graphql, variables = {} } = post;
  if (form) return new Map(Object.entries(form));
  if (graphql === undefined) return new Map(json ? leavesOf(json) : []);
  const declared = Array.from(declaredVariablesOf(graphql).keys(), (name): Entry => [`variables.${name}`, null]);
  return new Map([...declared, ...leavesOf(variables, ['variables'])]);
}

/** Returns the request for an address. Each of its parameters that names a place in the body goes there. */
export function postRequestFor(address: string, post: Post): PostRequest {
  const places = bodyParametersOf(post);
  const url = new URL(address);
  const moved = [...url.searchParams].filter(([name]) => places.has(name));
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !moved.some(([name]) => new URLSearchParams(pair).has(name)))
    .join('&');
  if (post.form) {
    const body = formText({ ...post.form, ...Object.fromEntries(moved) });
    return { url: url.href, body, contentType: 'application/x-www-form-urlencoded', moved };
  }
  const data = moved.reduce<unknown>(
    (rest, [name, text]) => withValueAt(rest, name, typedLike(places.get(name), name, text, post)),
    dataOf(post),
  );
  return { url: url.href, body: JSON.stringify(data), contentType: 'application/json', moved };
}

const formText = (form: NonNullable<Post['form']>) =>
  new URLSearchParams(
    Object.entries(form).flatMap(([name, value]) => [value].flat().map((each) => [name, String(each)])),
  ).toString();

/** A parameter is text, and a strict server refuses "2" where it expects 2. */
function typedLike(old: unknown, name: string, text: string, { graphql = '' }: Post): unknown {
  if (typeof old === 'boolean') return text === 'true';
  const declared = declaredVariablesOf(graphql).get(name.replace(/^variables\./, ''));
  const isNumber = declared ? /^(Int|Float|Long)$/.test(declared) : old === null && COUNTER.test(name);
  return (typeof old === 'number' || isNumber) && NUMBER.test(text) ? Number(text) : text;
}

/** A key may have dots of its own, so the path is matched against the keys and not split. */
function withValueAt(data: unknown, path: string, value: unknown): unknown {
  const entries = Object.entries(data as object);
  const [key, inner] = entries.find(([each]) => each === path) ??
    entries.find(([each, below]) => below instanceof Object && path.startsWith(`${each}.`)) ?? [path];
  const changed = key === path ? value : withValueAt(inner, path.slice(key.length + 1), value);
  return Array.isArray(data) ? data.with(Number(key), changed) : { ...(data as object), [key]: changed };
}

/** Returns why a request may change something on its site, if its text says so. */
export function mutationIn({ url, body, contentType }: PostRequest): string | undefined {
  const sent = contentType === 'application/json' ? leavesOf(JSON.parse(body)) : new URLSearchParams(body);
  const entries: Entry[] = [...new URL(url).searchParams, ...sent];
  const has = (name: RegExp, test = (_: string) => true) =>
    entries.some(([key, value]) => name.test(key) && value !== null && test(String(value)));
  if (has(/(^|\.)query$/, hasMutation)) return 'a GraphQL mutation';
  if (has(/^operations$/, (text) => /\bmutation\b/.test(text))) return 'a GraphQL mutation';
  const isStored = has(/persistedQuery|^(\d+\.)?(operationName|doc_id|documentId|queryId)$/);
  if (isStored && !has(/(^|\.)query$/, (text) => text.includes('{')))
    return 'a stored GraphQL operation, which may be a mutation';
  if (has(/^_method$/, (method) => !/^(get|post)$/i.test(method))) return 'a request to change or delete something';
}

/** Returns the address with the body's values as parameters, for rules that judge a request by its address. */
export function addressWithBody(address: string, post: Post | undefined): string {
  const given = new URL(address).searchParams;
  return [...bodyParametersOf(post)]
    .filter(([name]) => !given.has(name))
    .reduce((url, [name, value]) => withParameter(url, name, String(value ?? '')), address);
}

/** Returns the body as a person reads and edits it. */
export function postText(post: Post): string {
  return post.form ? formText(post.form) : (JSON.stringify(dataOf(post)) ?? '');
}

export const postKindOf = ({ form, graphql }: Post) => (form ? 'a form' : graphql ? 'a GraphQL query' : 'JSON');

/** Parses a pasted body: JSON, a GraphQL query with or without its JSON around it, or `a=1&b=2`. Throws for anything else. */
export function parsePost(pasted: string): Post {
  const text = pasted.trim();
  if (/^((query|mutation|subscription|fragment)\b[^=]*?[({]|\{\s*[A-Za-z_]\w*\s*[({\w}])/.test(text))
    return { graphql: text };
  if (/^[[{]/.test(text)) return postOfJson(text);
  if (!/^[^=&\s]+=/.test(text))
    throw new Error('The body must be JSON, a GraphQL query, or a form such as “q=lamp&page=1”.');
  const fields = new URLSearchParams(text);
  const valueAt = (name: string) => (fields.getAll(name).length > 1 ? fields.getAll(name) : (fields.get(name) ?? ''));
  return { form: Object.fromEntries(Array.from(fields.keys(), (name) => [name, valueAt(name)])) };
}

function postOfJson(text: string): Post {
  let json: Record<string, unknown>;
  try {
    json = JSON.parse(text, (_, value) => {
      if (Number.isInteger(value) && !Number.isSafeInteger(value))
        throw new Error('it has a number that is too long to keep exactly, so put that in quotes');
      return value;
    });
  } catch (error) {
    throw new Error(`The body is not valid JSON: ${(error as Error).message}.`);
  }
  const { query, variables, operationName, ...others } = json;
  const isOneQuery =
    typeof query === 'string' && /^\s*(query\b[^{]*)?\{\s*\w/.test(query) && !/\}\s*query\b/.test(query);
  if (!isOneQuery || Object.keys(others).length || typeof variables === 'string') return { json };
  return { graphql: query, ...(!!variables && { variables: variables as Post['variables'] }) };
}

/** Returns the page types whose body was left out when the recipe was shared. Whoever runs it must give their own. */
export const typesLackingBody = ({ pages }: Recipe) => Object.keys(pages).filter((type) => pages[type]?.post?.ask);

export const withPost = (recipe: Recipe, type: string, post: Post | undefined): Recipe => ({
  ...recipe,
  pages: { ...recipe.pages, [type]: { ...recipe.pages[type], post } },
});

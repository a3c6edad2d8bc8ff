const STRING_OR_COMMENT = /"""[\s\S]*?(?<!\\)"""|"(?:\\.|[^"\\\n\r])*"|#[^\n\r]*/g;

/** True if a GraphQL document has an operation that is no query. A field or an argument may well be called "mutation". */
export function hasMutation(query: string): boolean {
  let depth = 0;
  for (const [token] of query.replace(STRING_OR_COMMENT, ' ').matchAll(/[{}()]|\w+/g)) {
    if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
    else if (depth <= 0 && (token === 'mutation' || token === 'subscription')) return query.includes('{');
  }
  return false;
}

/** Returns the variables that a GraphQL document declares, each with the name of its type. */
export const declaredVariablesOf = (query: string) =>
  new Map(
    Array.from(query.matchAll(/\$(\w+)\s*:\s*(\[?)\s*(\w+)/g), ([, name = '', list, type]) => [name, `${list}${type}`]),
  );

// Apart from the schema, which would bring the validator into every live page.

/** These ways to read search their whole scope, and so need no selector. */
export const readsWholeScope = (read = '') => read === 'article' || read.startsWith('data:');
export const selectorOf = ({ selector = ':scope' }: { selector?: string }) => selector;

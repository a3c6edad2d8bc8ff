// These declarations are kept out of schema.ts, which would bundle the validator into every content script.

export const META_COLUMNS = ['_url', '_scraped_at', '_error'] as const;

/** The sources that a derived column can have, besides another column. */
export const POSITION_COLUMNS = ['_start', '_page', '_position', '_blank'] as const;

/** The addresses that can be part of a row's key, besides its columns. */
export const ADDRESS_KEY_COLUMNS = ['_start', '_url'];

/** The selector of a column that is yet to be picked. */
export const UNPICKED_SELECTOR = ':not(*)';

/** Returns the name of the column that lists the files saved for another column. */
export const fileColumnName = (name: string) => `${name} file`;

export const selectorOf = ({ selector = ':scope' }: { selector?: string }) => selector;

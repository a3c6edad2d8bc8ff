// Apart from the schema, which would bring the validator into every live page.

export const META_COLUMNS = ['_url', '_scraped_at', '_error'] as const;

/** What a derived column can start from, besides another column. */
export const POSITION_COLUMNS = ['_start', '_page', '_position', '_blank'] as const;

/** What can identify a row besides its columns. */
export const ADDRESS_KEY_COLUMNS = ['_start', '_url'];

/** The selector of a column that is yet to be picked. */
export const UNPICKED_SELECTOR = ':not(*)';

/** The column that names the saved files of another. */
export const fileColumnName = (name: string) => `${name} file`;

export const selectorOf = ({ selector = ':scope' }: { selector?: string }) => selector;

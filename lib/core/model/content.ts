import type { Emitted } from './read-request';
import { NO_VALUES, type PageValues, type SitemapListing } from './values';

/** What the extractor makes of a page: its values, or why its data is not what the page type expects. */
export type Extraction = { kind: 'values'; values: PageValues } | { kind: 'error'; message: string };

/** What reading an address gives. */
export type Content =
  | Extraction
  /** The inputs that the next "for each" step can take. Each becomes a visit of its own. */
  | { kind: 'choices'; choices: string[] }
  | { kind: 'sitemap'; listing: SitemapListing }
  /** The name under which a file was saved. */
  | { kind: 'file'; name: string };

/** One part of a visit's content. A fetched page has one, and a list that is clicked through has many. */
export interface Batch {
  n: number;
  content: Content;
  /** True if it is stored at once, and stays if the visit fails later. */
  early?: true;
}

/** Returns empty values for the other kinds of content. */
export const valuesIn = (content: Content): PageValues => (content.kind === 'values' ? content.values : NO_VALUES);

export const pageValuesIn = (contents: Content[]): PageValues[] =>
  contents.flatMap((content) => (content.kind === 'values' ? content.values : []));

/** Content in the released database and backup formats, where one extra key tells the kinds apart. */
export type StoredContent = PageValues & {
  goesOn?: string;
  fault?: string;
  choices?: string[];
  listing?: SitemapListing;
  saved?: string;
};

export function toStoredContent(content: Content): StoredContent {
  switch (content.kind) {
    case 'values':
      return content.values;
    case 'error':
      return { ...NO_VALUES, fault: content.message };
    case 'choices':
      return { ...NO_VALUES, choices: content.choices };
    case 'sitemap':
      return { ...NO_VALUES, listing: content.listing };
    case 'file':
      return { ...NO_VALUES, saved: content.name };
  }
}

export function fromStoredContent(stored: StoredContent): Content {
  const { fault, choices, listing, saved, goesOn } = stored;
  if (fault !== undefined) return { kind: 'error', message: fault };
  if (choices) return { kind: 'choices', choices };
  if (listing) return { kind: 'sitemap', listing };
  if (saved !== undefined) return { kind: 'file', name: saved };
  // Version 0.1.0 stored an unfollowed Next under this key.
  if (goesOn)
    return { kind: 'values', values: { ...stored, evidence: { forward: { kind: 'link', url: goesOn, label: '' } } } };
  return { kind: 'values', values: stored };
}

/** Notes a batch, so that a later try of the visit goes on after it. */
export function noteEmitted(emitted: Emitted, content: Content): void {
  emitted.batches++;
  for (const itemHash of valuesIn(content).marks?.items ?? []) emitted.itemHashes.push(itemHash);
}

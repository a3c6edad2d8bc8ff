/** This doubt is the same for all of a site's pages. */
export const SHEET_NOT_FETCHED = 'one of its style sheets could not be fetched';

const doubts = new WeakMap<Document, string>();

/** Records why a parsed page's values may differ from what a tab would show. The first reason is kept. */
export function noteDoubt(document: Document, reason: string): void {
  if (!doubts.has(document)) doubts.set(document, reason);
}

export const doubtAbout = (document: Document) => doubts.get(document);

/** Raw text, before any type is applied. A field with `all` holds a list. */
export type Value = string | string[] | null;

export interface FoundLink {
  url: string;
  nofollow?: true;
}

/** What one scope held. Each array lines up with the scope's `fields`, `lists` or `links` in the recipe. */
export interface ScopeValues {
  fields: Value[];
  lists: ScopeValues[][];
  links: FoundLink[][];
}

export interface PageValues extends ScopeValues {
  next: string | null;
  /** Items that matched none of their fields and links. */
  skipped: number;
  lang: string;
}

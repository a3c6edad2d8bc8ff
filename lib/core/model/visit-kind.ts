import { visitKey, withoutStateFragment } from '../url/address';

/** What a run reads besides pages: the files of a sitemap, and the files that it saves. */
export type ResourceKind = 'sitemap' | 'file';

/** The database has these in a visit's `type`. No recipe can give a page type such a name. */
export const STORED_RESOURCE_TYPES: Record<ResourceKind, string> = { sitemap: '', file: ' ' };

export function visitKindOf({ type }: { type: string }): 'page' | ResourceKind {
  if (type === STORED_RESOURCE_TYPES.sitemap) return 'sitemap';
  return type === STORED_RESOURCE_TYPES.file ? 'file' : 'page';
}

export const resourceKey = (kind: ResourceKind, url: string) =>
  visitKey(STORED_RESOURCE_TYPES[kind], withoutStateFragment(url));

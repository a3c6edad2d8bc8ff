export const SORTS = [
  'cheaper',
  'dearer',
  'sold out',
  'back in stock',
  'changed',
  'new',
  'removed',
  'could not be read',
] as const;
export type Sort = (typeof SORTS)[number];
export type Tally = Partial<Record<Sort, number>>;

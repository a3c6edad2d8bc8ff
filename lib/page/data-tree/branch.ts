/** A place in data, merged over all the items that have it. */
export interface Branch {
  /** The selector that leads here from the top. */
  path: string;
  label: string;
  /** The labels that lead here. */
  keys: string[];
  /** It is each of several, so it can give the rows. */
  many: boolean;
  /** How often it occurs. For a long list, in the items that were looked at. */
  count: number;
  /** The first values here. None where it only holds other branches. */
  values: (string | number)[];
  /** It is a value, even if every one so far is empty. */
  isValue: boolean;
  children: Branch[];
}

export const ITEMS_MERGED = 2000;
export const VALUES_KEPT = 50;
export const MOST_CHILDREN = 1000;
export const DEEPEST = 30;

export function* branchesIn(branches: Branch[]): Generator<Branch> {
  for (const branch of branches) {
    yield branch;
    yield* branchesIn(branch.children);
  }
}

/** The values that each occurrence of a branch has once, or as a plain list. */
export function valuesUnder(branch: Branch): Branch[] {
  const below = branch.children.filter((child) => !child.many || !child.children.length).flatMap(valuesUnder);
  return branch.isValue ? [branch, ...below] : below;
}

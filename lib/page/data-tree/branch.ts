/** A place in data, merged over all the items that have it. */
export interface DataBranch {
  /** The selector that leads here from the top. */
  path: string;
  label: string;
  /** The labels that lead here. */
  keys: string[];
  /** It is each of several, so it can give the rows. */
  isRepeated: boolean;
  /** How often it occurs. For a long list, in the items that were looked at. */
  count: number;
  /** The first values here. None where it only holds other branches. */
  values: (string | number)[];
  /** It is a value, even if every one so far is empty. */
  isValue: boolean;
  children: DataBranch[];
}

export const MAX_MERGED_ITEMS = 2000;
export const MAX_SAMPLE_VALUES = 50;
export const MAX_BRANCH_CHILDREN = 1000;
export const MAX_TREE_DEPTH = 30;

export function* walkBranches(branches: DataBranch[]): Generator<DataBranch> {
  for (const branch of branches) {
    yield branch;
    yield* walkBranches(branch.children);
  }
}

/** The values that each occurrence of a branch has once, or as a plain list. */
export function valueBranchesOf(branch: DataBranch): DataBranch[] {
  const below = branch.children.filter((child) => !child.isRepeated || !child.children.length).flatMap(valueBranchesOf);
  return branch.isValue ? [branch, ...below] : below;
}

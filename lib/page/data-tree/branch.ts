/** One path in JSON, XML or CSV data, merged over all the items that have it. */
export interface DataBranch {
  /** The absolute selector of this branch. */
  path: string;
  label: string;
  /** The labels from the root down to this branch. */
  keys: string[];
  /** True if the branch is the items of a list, so that it can be chosen as the rows. */
  isRepeated: boolean;
  /** The number of occurrences. Inside a long list, only the sampled items are counted. */
  count: number;
  /** The first values at this path. It is empty if the branch only holds other branches. */
  values: (string | number)[];
  /** True if the branch can be a column, even if every sampled value is empty. */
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

/** Returns the branches that can be columns of `branch`: its single values and its lists of plain values. */
export function valueBranchesOf(branch: DataBranch): DataBranch[] {
  const below = branch.children.filter((child) => !child.isRepeated || !child.children.length).flatMap(valueBranchesOf);
  return branch.isValue ? [branch, ...below] : below;
}

/** Which of a recipe's columns are hidden, and how wide they are. They hold for all its runs. */
export interface Looks {
  hidden: string[];
  widths: [column: string, px: number][];
}

const keyOf = (recipeId: number) => `looks ${recipeId}`;

export function storedLooks(recipeId: number): Looks | undefined {
  const text = localStorage.getItem(keyOf(recipeId));
  return text ? JSON.parse(text) : undefined;
}

export function saveLooks(recipeId: number, looks: Looks): void {
  localStorage.setItem(keyOf(recipeId), JSON.stringify(looks));
}

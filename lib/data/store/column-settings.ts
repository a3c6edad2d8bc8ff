/** Which of a recipe's columns are hidden, and how wide they are. The settings apply to all its runs. */
export interface ColumnSettings {
  hidden: string[];
  widths: [column: string, px: number][];
}

const keyOf = (recipeId: number) => `looks ${recipeId}`;

export function loadColumnSettings(recipeId: number): ColumnSettings | undefined {
  const text = localStorage.getItem(keyOf(recipeId));
  return text ? JSON.parse(text) : undefined;
}

export function saveColumnSettings(recipeId: number, columnSettings: ColumnSettings): void {
  localStorage.setItem(keyOf(recipeId), JSON.stringify(columnSettings));
}

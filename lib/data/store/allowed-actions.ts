import { db } from './database';

/** Keeps the person's yes to links and buttons that look like these actions. */
export async function allowActions(recipeId: number, actions: string[]): Promise<void> {
  if (!actions.length) return;
  await db.recipes.where({ id: recipeId }).modify((saved) => {
    saved.allowedActions = [...new Set([...(saved.allowedActions ?? []), ...actions])];
  });
}

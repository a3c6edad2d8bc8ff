import { batch, signal } from '@preact/signals';
import { liveQuery } from 'dexie';
import { messageOf } from '../../core/base/errors';
import { mergeMemories } from '../../core/model/page-memory';
import type { SavedRecipe } from '../../core/model/records';
import type { Memory, Recipe } from '../../core/recipe/schema';
import { db } from '../../data/store/database';
import { addMemory, addRecipe, allowActions, saveRecipe } from '../../data/store/recipes';

/** The recipe at one moment, and the page type that the person was on. */
export interface HistoryEntry {
  recipe: Recipe;
  type: string;
}

/** A recipe being built. Every change is saved at once and can be undone. It is stored from its first change. */
export class RecipeEditor {
  readonly recipe;
  readonly id;
  readonly past = signal<HistoryEntry[]>([]);
  readonly future = signal<HistoryEntry[]>([]);
  /** Why the last change could not be saved. */
  readonly fault = signal<string | undefined>(undefined);
  readonly examples: SavedRecipe['examples'];
  readonly allowedActions;
  /** Settles when all changes so far are stored. */
  saved: Promise<void> = Promise.resolve();
  private unsaved = 0;
  /** What the pages were like as they were picked. It is stored once the recipe is. */
  private readonly memories: Memory[] = [];
  private readonly isNew;

  constructor({ id, recipe, examples = {}, allowedActions = [] }: Partial<SavedRecipe> & { recipe: Recipe }) {
    this.id = signal(id);
    this.recipe = signal(recipe);
    this.examples = examples;
    this.allowedActions = signal(allowedActions);
    this.isNew = id === undefined;
    if (id !== undefined) this.follow(id);
  }

  change(recipe: Recipe, type: string): void {
    batch(() => {
      this.past.value = [...this.past.value, { recipe: this.recipe.value, type }];
      this.future.value = [];
      this.amend(recipe);
    });
  }

  /** A change that follows from the last one, and is undone with it. */
  amend(recipe: Recipe): void {
    this.recipe.value = recipe;
    this.unsaved++;
    this.saved = this.saved.then(async () => {
      this.fault.value = await this.store()
        .then(() => this.storeMemory())
        .then(() => this.storeAllowed())
        .then(() => undefined, messageOf);
      this.unsaved--;
    });
  }

  learn(memory: Memory): void {
    this.memories.unshift(memory);
    this.saved = this.saved.then(() => this.storeMemory()).catch(() => {});
  }

  /** The person has said yes to links and buttons that look like this action. */
  allow(action: string): void {
    this.allowedActions.value = [...this.allowedActions.value, action];
    this.saved = this.saved.then(() => this.storeAllowed()).catch(() => {});
  }

  private async storeAllowed(): Promise<void> {
    if (this.id.value !== undefined) await allowActions(this.id.value, this.allowedActions.value);
  }

  private async storeMemory(): Promise<void> {
    if (this.id.value !== undefined) await addMemory(this.id.value, mergeMemories(this.recipe.value, ...this.memories));
  }

  /** Undoes or redoes. Gives the page type to return to. */
  travel(way: 'past' | 'future', type: string): string | undefined {
    const [from, to] = way === 'past' ? [this.past, this.future] : [this.future, this.past];
    const step = from.value.at(-1);
    if (!step) return;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { recipe: this.recipe.value, type }];
      this.amend(step.recipe);
    });
    return step.type;
  }

  private async store(): Promise<void> {
    const { examples } = this;
    const id = this.id.value;
    // Undoing everything leaves no empty recipe behind.
    if (this.isNew && !this.past.value.length && !(await db.runs.where({ recipeId: id ?? 0 }).count())) {
      this.id.value = undefined;
      return db.recipes.delete(id ?? 0);
    }
    if (id !== undefined) return saveRecipe(id, { recipe: this.recipe.value, examples });
    const { id: added, name } = await addRecipe(this.recipe.value, examples);
    const named = (step: HistoryEntry) => ({ ...step, recipe: { ...step.recipe, name } });
    batch(() => {
      this.id.value = added;
      this.recipe.value = { ...this.recipe.value, name };
      this.past.value = this.past.value.map(named);
    });
    this.follow(added);
  }

  /** The dashboard can rename, edit or delete the recipe meanwhile. Saving over that would lose it. */
  private follow(id: number): void {
    const watch = liveQuery(() => db.recipes.get(id)).subscribe((stored) => {
      if (!stored) {
        watch.unsubscribe();
        if (this.id.value === id) this.id.value = undefined;
      } else if (
        !this.unsaved &&
        !this.fault.value &&
        JSON.stringify(stored.recipe) !== JSON.stringify(this.recipe.value)
      ) {
        this.recipe.value = stored.recipe;
      }
    });
  }
}

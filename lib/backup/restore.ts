import { Dexie } from 'dexie';
import type { Pause } from '../crawl/pauses';
import { recipeSchema } from '../recipe/schema';
import { db } from '../store/database';
import { addRecipe } from '../store/recipes';
import type { Run, SavedRecipe, Version } from '../store/records';
import { BACKUP_FORMAT, RUN_TABLES } from './backup';

const NOT_A_BACKUP = 'This is not a backup that Gleaner made.';
const DAMAGED = 'The backup is damaged or cut short, so nothing was restored.';
const RESTORED: Pause = { kind: 'restart', message: 'This run was under way when the backup was made.' };

export interface Restored {
  recipes: number;
  runs: number;
  /** Recipes and runs that were here already. */
  known: number;
}

/** Adds a backup's recipes and runs to those that are here: all of them, or none. */
export async function restore(file: Blob): Promise<Restored> {
  const lines = await linesOf(file);
  const next = async () => (await Dexie.waitFor(lines.next(), Infinity)).value;
  const format = ((await next().catch(() => undefined)) as { gleanerBackup?: unknown })?.gleanerBackup;
  if (typeof format !== 'number') throw new Error(NOT_A_BACKUP);
  if (format > BACKUP_FORMAT) throw new Error('This backup needs a newer Gleaner.');
  return db.transaction('rw', db.tables, async () => {
    const adder = new Adder(await db.recipes.toArray(), await db.runs.toArray());
    for (let n = 1; ; n++) {
      const line = await next().catch(() => undefined);
      if ((line as { lines?: number })?.lines === n && !(await next().catch(() => true))) return adder.counts;
      if (!Array.isArray(line) || !Array.isArray(line[1])) throw new Error(DAMAGED);
      await adder.add(line[0], line[1] as never[]);
    }
  });
}

/** Gives each recipe and run an id of this profile. */
class Adder {
  readonly counts: Restored = { recipes: 0, runs: 0, known: 0 };
  private readonly recipeIds = new Map<number, number>();
  /** That of the run whose records are coming, unless it is here already. */
  private run?: number;
  private recipe?: number;

  constructor(
    private readonly recipes: SavedRecipe[],
    private readonly runs: Run[],
  ) {}

  async add(table: string, records: never[]): Promise<unknown> {
    const { run } = this;
    if (table === 'recipes') return this.addRecipe(records[0] as never);
    if (table === 'versions')
      return (
        this.recipe &&
        db.versions.bulkAdd(
          records.map(({ id, ...version }: Version) => ({ ...version, recipeId: this.recipe as number })),
        )
      );
    if (table === 'runs') return this.addRun(records[0] as never);
    if (![...RUN_TABLES, 'runRecipes', 'log'].includes(table)) throw new Error(DAMAGED);
    return run && db.table(table).bulkAdd(records.map(({ id, ...record }: { id?: number }) => ({ ...record, run })));
  }

  private async addRecipe({ id, recipe, ...rest }: SavedRecipe): Promise<void> {
    if (!recipeSchema.safeParse(recipe).success) throw new Error(DAMAGED);
    const isSame = (other: SavedRecipe) =>
      other.recipe.name.startsWith(recipe.name) &&
      JSON.stringify({ ...other.recipe, name: recipe.name }) === JSON.stringify(recipe);
    const known =
      this.recipes.find((other) => isSame(other) && other.recipe.name === recipe.name) ?? this.recipes.find(isSame);
    const own = known ?? (await addRecipe(recipe));
    if (!known) await db.recipes.update(own.id, rest);
    this.counts[known ? 'known' : 'recipes']++;
    this.recipeIds.set(id, own.id);
    this.recipe = known ? undefined : own.id;
  }

  private async addRun({ id, ...run }: Run): Promise<void> {
    const recipeId = this.recipeIds.get(run.recipeId);
    const isKnown = this.runs.some(
      ({ startedAt, name, progress }) =>
        startedAt === run.startedAt && name === run.name && progress.revision >= run.progress.revision,
    );
    const halted =
      run.state === 'running' || run.pause?.kind === 'offline' ? { state: 'paused' as const, pause: RESTORED } : {};
    this.run =
      isKnown || !recipeId
        ? undefined
        : await db.runs.add({ ...run, ...halted, recipeId, seen: true, owed: undefined, unseenTab: undefined });
    this.counts[this.run ? 'runs' : 'known']++;
  }
}

/** Some programs unpack a file as they download it. */
async function linesOf(file: Blob): Promise<AsyncGenerator<unknown>> {
  const isPacked = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const texts = (isPacked ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream()).pipeThrough(
    new TextDecoderStream(),
  );
  return (async function* () {
    let open = '';
    for await (const text of texts) {
      const [first, ...more] = text.split('\n');
      open += first;
      for (const start of more) {
        if (open.trim()) yield JSON.parse(open);
        open = start;
      }
    }
    if (open.trim()) yield JSON.parse(open);
  })();
}

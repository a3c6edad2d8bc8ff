import { mkdir, readdir, stat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { safeFileName } from '../lib/core/base/file-names';
import { unusedName } from '../lib/core/base/text';
import { assertRecipeSize } from '../lib/core/recipe/recipe-error';
import type { Imported } from '../lib/recipe-io/import/recipe-file';
import { describeFileError } from './file-errors';
import { withExtension } from './headless';
import { readInputFile } from './input-file';
import { openFile, standardOutput } from './output';

interface Options {
  to?: string;
  out?: string;
  name?: string;
}

/** Returns the exit status. */
export async function convertCommand(path: string, { to = 'recipe', out, name }: Options): Promise<number> {
  if (to !== 'recipe' && to !== 'scrapy') throw new Error(`--to takes “recipe” or “scrapy”, not “${to}”.`);
  const file = await readInputFile(path, assertRecipeSize);
  const refuse = (error: Error): never => {
    throw new Error(`${path} cannot be converted.\n${error.message}`);
  };
  if (to === 'scrapy') {
    const { files, notes } = await withExtension({}, (call) => call('scrapy', file, name)).catch(refuse);
    await writeProject(files, out ?? `${parse(path).name}-scrapy`, path);
    for (const note of notes) console.error(note);
    return 0;
  }
  const all = await withExtension({}, (call) => call('convert', file, name)).catch(refuse);
  for (const { recipe, notes } of all)
    for (const note of notes) console.error(all.length > 1 ? `${recipe.name}: ${note}` : note);
  await writeRecipes(all, out, path);
  return 0;
}

const jsonOf = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Several recipes go to standard output as a JSON list, or into a folder with one file each. */
async function writeRecipes(all: Imported[], out: string | undefined, input: string): Promise<void> {
  const recipes = all.map(({ recipe }) => recipe);
  if (out === undefined) return standardOutput().write(jsonOf(recipes.length > 1 ? recipes : recipes[0]));
  if (recipes.length === 1 && !(await stat(out).catch(() => undefined))?.isDirectory())
    return writeWhole(out, jsonOf(recipes[0]), input);
  await makeFolder(out);
  const taken: string[] = [];
  for (const recipe of recipes) {
    taken.push(unusedName(safeFileName(recipe.name, '').toLowerCase(), taken));
    await writeWhole(join(out, `${taken.at(-1)}.json`), jsonOf(recipe), input);
  }
  console.error(`Wrote ${taken.map((each) => `${each}.json`).join(', ')} to the folder “${out}”.`);
}

/** Someone may have edited an earlier export, so a folder that holds anything is left alone. */
async function writeProject(files: Record<string, string>, folder: string, input: string): Promise<void> {
  await makeFolder(folder);
  if ((await readdir(folder)).length) throw new Error(`The folder ${folder} is not empty. Give a new one with --out.`);
  for (const [name, text] of Object.entries(files)) {
    await makeFolder(dirname(join(folder, name)));
    await writeWhole(join(folder, name), text, input);
  }
  console.error(`Wrote the project to “${folder}”. In it, run: scrapy crawl recipe -O rows.csv`);
}

async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error) => {
    throw new Error(`Cannot make the folder ${path}: ${describeFileError(error)}.`);
  });
}

async function writeWhole(path: string, text: string, input: string): Promise<void> {
  const file = await openFile(path, { 'the file to convert': input });
  await file
    .write(text)
    .then(() => file.commit())
    .finally(file.discard);
}

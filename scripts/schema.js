// Writes docs/recipe.schema.json from the validator. A test fails while the two differ.
import { writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';

/** @type {{ module: typeof import('../lib/core/recipe/schema') }} */
const { module } = await runnerImport('./lib/core/recipe/schema.ts');
writeFileSync('docs/recipe.schema.json', module.recipeJsonSchema());

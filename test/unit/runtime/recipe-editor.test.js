import { describe, expect, onTestFinished, test } from 'vitest';
import { extract } from '../../../lib/page/extract/extract';
import { parseDataSource } from '../../../lib/page/formats/source';
import { withPage } from '../../../lib/recipe-io/edit/changes';
import { RecipeEditor } from '../../../lib/runtime/panel/recipe-editor';
import { ORIGIN, recipeOf } from '../support/memory-run';
import { parsed } from '../support/parsed';

const START = `${ORIGIN}/`;
const TITLE = { name: 'title', selector: 'h1' };
const PRICE = { name: 'price', selector: 'b' };

/** Holds at most one recipe, under the id 1. */
function memoryStore(stored) {
  const store = {
    stored,
    runs: 0,
    allowed: [],
    async add(recipe, examples) {
      store.stored = { recipe: { ...recipe, name: `${recipe.name} 2` }, examples };
      return { id: 1, name: store.stored.recipe.name };
    },
    async save(_, change) {
      if (store.failure) throw new Error(store.failure);
      store.stored = change;
    },
    async delete() {
      store.stored = undefined;
    },
    hasRuns: async () => store.runs > 0,
    addMemory: async () => {},
    async allowActions(_, actions) {
      store.allowed = actions;
    },
    watch(_, onChange) {
      store.notify = onChange;
      return () => {};
    },
  };
  return store;
}

function openEditor({ isStored = false } = {}) {
  const recipe = recipeOf({ page: {} });
  const store = memoryStore(isStored ? { recipe } : undefined);
  const editor = new RecipeEditor({ recipe, id: isStored ? 1 : undefined }, store);
  const withFields = (...fields) => withPage(editor.recipe.value, 'page', { fields });
  return { editor, store, withFields };
}

const fieldNames = ({ pages }) => (pages.page.fields ?? []).map(({ name }) => name);

describe('undo', () => {
  test('takes an amendment back with its change, and a new change ends the redo', () => {
    const { editor, withFields } = openEditor();
    editor.change(withFields(TITLE));
    editor.amend(withFields(TITLE, PRICE));
    editor.undo();
    expect([fieldNames(editor.recipe.value), editor.canUndo.value, editor.undo()]).toEqual([[], false, undefined]);
    editor.redo();
    expect(fieldNames(editor.recipe.value)).toEqual(['title', 'price']);
    editor.undo();
    editor.change(withFields(PRICE));
    expect(editor.canRedo.value).toBe(false);
  });

  test('returns the page type of the change, and leaves a page type that it removes', () => {
    const { editor } = openEditor();
    editor.change(withPage(editor.recipe.value, 'page', { links: [{ selector: 'a', to: 'item' }] }));
    editor.selectType('item');
    editor.change(withPage(editor.recipe.value, 'item', { fields: [TITLE] }));
    expect([editor.undo(), editor.type.value]).toEqual(['item', 'item']);
    expect([editor.undo(), editor.type.value]).toEqual(['page', 'page']);
  });
});

describe('saving', () => {
  test('stores a new recipe from its first change, with what was allowed before', async () => {
    const { editor, store, withFields } = openEditor();
    editor.allowAction('vote');
    editor.setExample('page', START);
    await editor.whenSaved();
    expect(store.stored).toBeUndefined();
    editor.change(withFields(TITLE));
    await editor.whenSaved();
    expect([editor.id.value, editor.recipe.value.name, store.allowed]).toEqual([1, 'Test 2', ['vote']]);
    expect(store.stored).toEqual({ recipe: editor.recipe.value, examples: { page: START } });
  });

  test.for([
    [0, undefined],
    [1, 1],
  ])('after everything is undone, a new recipe with %i runs has the id %s', async ([runs, id]) => {
    const { editor, store, withFields } = openEditor();
    editor.change(withFields(TITLE));
    await editor.whenSaved();
    store.runs = runs;
    editor.undo();
    await editor.whenSaved();
    expect([editor.id.value, !!store.stored]).toEqual([id, runs > 0]);
  });

  test('adopts an outside edit, unless that would lose a change that could not be saved', async () => {
    const { editor, store, withFields } = openEditor({ isStored: true });
    store.notify(withFields(PRICE));
    expect(fieldNames(editor.recipe.value)).toEqual(['price']);
    store.failure = 'The disk is full';
    editor.change(withFields(TITLE));
    await editor.whenSaved();
    store.notify(withFields(PRICE));
    expect([editor.saveError.value, fieldNames(editor.recipe.value)]).toEqual(['The disk is full', ['title']]);
    store.failure = undefined;
    editor.change(withFields(TITLE, PRICE));
    await editor.whenSaved();
    expect([editor.saveError.value, fieldNames(store.stored.recipe)]).toEqual([undefined, ['title', 'price']]);
  });
});

describe('the preview', () => {
  function startPreview(editor) {
    onTestFinished(editor.startPreview(() => ({ url: START })));
    return () => editor.preview.value.rows.map((row) => row.slice(0, -3));
  }

  test('follows changes and undo with the sample of a tab, also under the address that redirected to it', async () => {
    const { editor, withFields } = openEditor();
    const cells = startPreview(editor);
    editor.change(withFields(TITLE, PRICE));
    const [page, url] = [editor.page.value, `${ORIGIN}/moved`];
    editor.addSample({ url, page, values: extract(parsed('<h1>Jug</h1><b>5</b>'), page, url) }, START);
    await expect.poll(cells).toEqual([['Jug', '5']]);
    editor.change(withFields(PRICE));
    await expect.poll(cells).toEqual([['5']]);
    editor.undo();
    await expect.poll(cells).toEqual([['Jug', '5']]);
  });

  test('extracts a fetched source again for each change, and ends on the last', async () => {
    const { editor } = openEditor();
    const cells = startPreview(editor);
    const source = parseDataSource('{"a": "first", "b": "last"}', 'json');
    editor.setSource('page', { url: START, requestedUrl: START, source, format: 'json', trees: [] });
    for (const selector of ['$.a', '$.b'])
      editor.change(withPage(editor.recipe.value, 'page', { format: 'json', fields: [{ name: 'value', selector }] }));
    await expect.poll(cells).toEqual([['last']]);
  });
});

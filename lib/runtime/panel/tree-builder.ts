import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { shorten, unusedName } from '../../core/base/text';
import type { SavedRecipe } from '../../core/model/records';
import { expandAddresses } from '../../core/recipe/ranges';
import type { Field, Link, PageType, Recipe } from '../../core/recipe/schema';
import { columnsOf, fieldsIn } from '../../core/recipe/scopes';
import { ARTICLE_FIELDS } from '../../core/recipe/site-recipes';
import type { DataBranch } from '../../page/data-tree/branch';
import { walkBranches } from '../../page/data-tree/branch';
import { defaultFieldsFor, fieldForBranch } from '../../page/data-tree/branch-fields';
import { buildDataTrees } from '../../page/data-tree/build-trees';
import { detectDataTable } from '../../page/data-tree/detect-data';
import { applyTreeSelection, fitsTree, type TreeSelection, toTreeSelection } from '../../page/data-tree/tree-selection';
import { detect } from '../../page/detect/detect';
import { withDomCache } from '../../page/dom/dom-cache';
import { readArticlePart } from '../../page/extract/article-part';
import { sourceTitleOf } from '../../page/parse/detect-source';
import { withoutDuplicateColumns } from '../../page/propose/edit-page';
import { nameOfAddress, withPage } from '../../recipe-io/edit/changes';
import { draftReader } from './draft-reader';
import { type OpenedSource, openSource, type SourceFailure } from './open-source';
import { RecipeEditor } from './recipe-editor';
import { databaseRecipeStore } from './recipe-store';
import type { LoadedSource } from './sample-set';

/** The tree view's controller. It loads an example of each page type, and turns ticks in its tree into changes. */
export class TreeBuilder {
  readonly #failure = signal<(SourceFailure & { url: string }) | undefined>(undefined);

  readonly editor: RecipeEditor;
  /** Why the current page type's example could not be loaded. */
  readonly failure: ReadonlySignal<(SourceFailure & { url: string }) | undefined> = this.#failure;
  /** The loaded example of the current page type. */
  readonly source = computed(() => this.editor.sources.value.get(this.editor.type.value));
  readonly sample = computed(() => this.editor.sampleAt(this.source.value?.url));
  /** A list that was picked on the page stays as it is, and the tree adds to the page's own fields. */
  readonly selection = computed(() => {
    const page = this.editor.page.value;
    return toTreeSelection(fitsTree(page) ? page : { ...page, lists: [] });
  });

  constructor(saved: SavedRecipe, type: string) {
    this.editor = new RecipeEditor(saved, databaseRecipeStore);
    this.editor.selectType(type);
  }

  /** Keeps the example and the preview up to date until the returned function is called. */
  start(): () => void {
    const stopPreview = this.editor.startPreview(() => ({ url: this.source.value?.url }));
    const stopLoading = this.editor.type.subscribe(() => void (this.source.value ?? this.load()));
    return () => {
      stopPreview();
      stopLoading();
    };
  }

  /** Fetches an address for the current page type, unless it looks like an action. */
  async open(url: string): Promise<OpenedSource | SourceFailure> {
    const { editor } = this;
    const refusal = editor.refusalOf(url);
    if (refusal) return { error: refusal.message };
    return openSource(draftReader(editor.recipe.value, editor.id.value), url, editor.page.value);
  }

  async load(): Promise<void> {
    const { editor } = this;
    const type = editor.type.value;
    const { urls = [] } = editor.recipe.value.start;
    const start = editor.isStartType.value ? expandAddresses(urls).next().value : undefined;
    const url = start ?? editor.linkedAddressOf(type) ?? editor.exampleOf(type);
    this.#failure.value = url
      ? undefined
      : { url: '', error: `No address of a “${type}” page is known yet. Open the page above it first` };
    if (!url) return;
    const opened = await this.open(url);
    if (type !== editor.type.value) return;
    if ('error' in opened) {
      this.#failure.value = { ...opened, url };
      return;
    }
    const source = { ...opened, requestedUrl: url, trees: withDomCache(() => buildDataTrees(opened.source)) };
    editor.setExample(type, url);
    batch(() => {
      editor.setSource(type, source);
      if (!fieldsIn(editor.page.value).length) this.#adoptDetectedTable(source);
    });
  }

  change(change: (recipe: Recipe) => Recipe): void {
    batch(() => {
      this.editor.change(change(this.editor.recipe.value));
      this.editor.addNeededSites();
    });
  }

  changePage(change: Partial<PageType>): void {
    this.#setPage({ ...this.editor.page.value, ...change });
  }

  undo(): void {
    this.editor.selectType(this.editor.undo() ?? '');
  }

  redo(): void {
    this.editor.selectType(this.editor.redo() ?? '');
  }

  /** The new rows bring their own columns. What was picked outside the old and the new rows stays. */
  setRows(rows: DataBranch): void {
    const { fields, links, rows: oldPath = '\0' } = this.selection.value;
    const stays = ({ selector = '' }) => !selector.startsWith(oldPath) || rows.path.startsWith(oldPath);
    const kept = fields.filter(stays).filter(({ selector = '' }) => !selector.startsWith(rows.path));
    const dropped = new Set(fields.filter((field) => !kept.includes(field)).map(({ name }) => name));
    const taken = columnsOf(this.editor.recipe.value).filter((name) => !dropped.has(name));
    this.#select({ rows: rows.path, fields: [...kept, ...defaultFieldsFor(rows, taken)], links: links.filter(stays) });
  }

  toggleField(branch: DataBranch): void {
    const { fields, rows } = this.selection.value;
    const others = fields.filter(({ selector }) => selector !== branch.path);
    const list = walkBranches(this.source.value?.trees ?? []).find(({ path }) => path === rows);
    const added: Field[] =
      others.length < fields.length ? [] : [fieldForBranch(branch, list, columnsOf(this.editor.recipe.value))];
    this.#select({ fields: [...others, ...added] });
  }

  /** Sets the link to each row's own page, and shows that page. Without a link, it is removed. */
  setRowLink(link?: Omit<Link, 'to'>): void {
    const { editor } = this;
    const to = unusedName('item', Object.keys(editor.recipe.value.pages));
    batch(() => {
      this.#select({ links: link ? [{ ...link, to }] : [] });
      editor.setSource(to, undefined);
      if (link) editor.selectType(to);
    });
  }

  #setPage(page: PageType): void {
    this.change((recipe) => withPage(recipe, this.editor.type.value, page));
  }

  #select(change: Partial<TreeSelection>): void {
    const page = this.editor.page.value;
    const picked = applyTreeSelection(page, { ...this.selection.value, ...change }, this.source.value?.trees ?? []);
    this.#setPage(fitsTree(page) || picked.lists ? picked : { ...picked, lists: page.lists });
  }

  #adoptDetectedTable({ source, format, url, requestedUrl, linked, trees }: LoadedSource): void {
    const { editor } = this;
    const recipe = editor.recipe.value;
    const isLinked = !editor.isStartType.value;
    const detected =
      format === 'html' && (isLinked || !trees.length)
        ? detectOnPage(source as Document, url, isLinked)
        : detectDataTable(trees, format, { url, linkHeaderUrl: linked, post: editor.page.value.post }, isLinked);
    const hasDefaultName = !isLinked && recipe.name.startsWith(nameOfAddress(requestedUrl));
    const title = hasDefaultName && shorten(sourceTitleOf(source), 60).trim();
    const page = { ...editor.page.value, ...withoutDuplicateColumns(detected, columnsOf(recipe)) };
    editor.amend({ ...withPage(recipe, editor.type.value, page), name: title || recipe.name });
    editor.addNeededSites();
  }
}

/** A feed's articles are seldom laid out alike, so they get the general article fields. The entry has their headline. */
function detectOnPage(document: Document, url: string, isLinked: boolean): PageType {
  return withDomCache(() =>
    isLinked && readArticlePart(document, 'text', url)
      ? { fields: ARTICLE_FIELDS.slice(1) }
      : detect(document, url, isLinked).page,
  );
}

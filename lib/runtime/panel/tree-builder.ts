import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { shorten, unusedName } from '../../core/base/text';
import { valuesIn } from '../../core/model/content';
import type { SavedRecipe } from '../../core/model/records';
import { expandAddresses } from '../../core/recipe/ranges';
import { usesLoginAt, withSites } from '../../core/recipe/recipe-sites';
import type { Field, Link, PageType, Recipe } from '../../core/recipe/schema';
import { columnsOf, fieldsIn, findPageType, pageTypeOf } from '../../core/recipe/scopes';
import { ARTICLE_FIELDS } from '../../core/recipe/site-recipes';
import { visitKey } from '../../core/url/address';
import { refusalOfAction } from '../../engine/crawl/link-refusal';
import { type PreviewTable, previewTable } from '../../engine/preview/preview';
import { exampleAddressOf, type Samples, sitesNeeded } from '../../engine/preview/samples';
import type { DataBranch } from '../../page/data-tree/branch';
import { walkBranches } from '../../page/data-tree/branch';
import { defaultFieldsFor, fieldForBranch } from '../../page/data-tree/branch-fields';
import { buildDataTrees } from '../../page/data-tree/build-trees';
import { detectDataTable } from '../../page/data-tree/detect-data';
import { applyTreeSelection, fitsTree, type TreeSelection, toTreeSelection } from '../../page/data-tree/tree-selection';
import { detect } from '../../page/detect/detect';
import { withDomCache } from '../../page/dom/dom-cache';
import { readArticlePart } from '../../page/extract/article-part';
import { extractContent } from '../../page/extract/extract';
import { sourceTitleOf } from '../../page/parse/detect-source';
import { withoutDuplicateColumns } from '../../page/propose/edit-page';
import { nameOfAddress, withPage } from '../../recipe-io/edit/changes';
import { type OpenedSource, openSource, type SourceFailure } from './open-source';
import { RecipeEditor } from './recipe-editor';

type Loaded = OpenedSource & { asked: string; trees: DataBranch[] };

/** The state of the tree view: a draft, an example of each of its page types, and which of them is on show. */
export class TreeBuilder {
  readonly draft: RecipeEditor;
  private readonly wantedType;
  private readonly loaded = signal<ReadonlyMap<string, Loaded>>(new Map());
  readonly unopened = signal<(SourceFailure & { url: string }) | undefined>(undefined);
  readonly preview = signal<PreviewTable>({ columns: [], rows: [] });

  readonly type = computed(() => {
    const recipe = this.draft.recipe.value;
    return findPageType(recipe, this.wantedType.value) ? this.wantedType.value : recipe.start.page;
  });
  readonly page = computed(() => pageTypeOf(this.draft.recipe.value, this.type.value));
  readonly here = computed(() => this.loaded.value.get(this.type.value));
  /** A list that was picked on the page stays as it is, and the tree adds to the page's own fields. */
  readonly picks = computed(() =>
    toTreeSelection(fitsTree(this.page.value) ? this.page.value : { ...this.page.value, lists: [] }),
  );
  readonly samples = computed((): Samples => {
    const recipe = this.draft.recipe.value;
    return new Map(
      [...this.loaded.value].flatMap(([type, { asked, url, source, linked }]) => {
        const page = findPageType(recipe, type);
        const content = page && extractContent(source, page, url, { linkHeaderUrl: linked });
        const error = content?.kind === 'error' ? content.message : undefined;
        const sample = page && content && { type, url, page, values: valuesIn(content), error, at: Date.now() };
        return sample ? [asked, url].map((address) => [visitKey(type, address), sample] as const) : [];
      }),
    );
  });
  readonly sample = computed(
    () => this.here.value && this.samples.value.get(visitKey(this.type.value, this.here.value.url)),
  );
  readonly values = computed(() => this.sample.value?.values);

  constructor(saved: SavedRecipe, type: string) {
    this.draft = new RecipeEditor(saved);
    this.wantedType = signal(type);
  }

  /** Gives the function that ends it. */
  begin(): () => void {
    const ends = [
      effect(() => this.refreshPreview()),
      effect(() => void (this.type.value && untracked(() => this.here.value ?? this.load()))),
    ];
    return () => {
      for (const end of ends) end();
    };
  }

  show(type: string): void {
    this.wantedType.value = type;
  }

  async load(): Promise<void> {
    const [type, recipe] = [this.type.value, this.draft.recipe.value];
    const start = type === recipe.start.page ? expandAddresses(recipe.start.urls ?? []).next().value : undefined;
    const allowed = this.draft.allowedActions.value;
    const lead = exampleAddressOf(type, recipe, this.samples.value, allowed);
    const url = start ?? lead ?? (Object.hasOwn(this.draft.examples, type) ? this.draft.examples[type] : undefined);
    this.unopened.value = url
      ? undefined
      : { url: '', fault: `No address of a “${type}” page is known yet. Open the page above it first` };
    const refusal = url && refusalOfAction({ url }, allowed);
    const opened =
      url && (refusal ? { fault: refusal.message } : await openSource(url, this.page.value, usesLoginAt(recipe, url)));
    if (!url || !opened || type !== this.type.value) return;
    if ('fault' in opened) {
      this.unopened.value = { ...opened, url };
      return;
    }
    const here = { ...opened, asked: url, trees: withDomCache(() => buildDataTrees(opened.source)) };
    this.draft.examples[type] = url;
    batch(() => {
      this.loaded.value = new Map(this.loaded.value).set(type, here);
      if (!fieldsIn(this.page.value).length) this.offer(here);
    });
  }

  private offer({ source, format, url, asked, linked, trees }: Loaded): void {
    const recipe = this.draft.recipe.value;
    const [taken, opened] = [columnsOf(recipe), this.type.value !== recipe.start.page];
    const onPage = format === 'html' && (opened || !trees.length);
    const page = onPage
      ? offerOnPage(source as Document, url, opened)
      : detectDataTable(trees, format, { url, linkHeaderUrl: linked }, opened);
    const title = !opened && recipe.name.startsWith(nameOfAddress(asked)) && shorten(sourceTitleOf(source), 60).trim();
    const offered = withPage(recipe, this.type.value, { ...this.page.value, ...withoutDuplicateColumns(page, taken) });
    this.draft.amend({ ...offered, name: title || recipe.name });
    this.widen();
  }

  /** By the sites that the preview's links lead to. */
  private widen(): void {
    const recipe = this.draft.recipe.value;
    const widened = withSites(recipe, [...sitesNeeded(recipe, this.samples.value)]);
    if (widened !== recipe) this.draft.amend(widened);
  }

  change(change: (recipe: Recipe) => Recipe): void {
    batch(() => {
      this.draft.change(change(this.draft.recipe.value), this.type.value);
      this.widen();
    });
  }

  changePage(change: Partial<PageType>): void {
    this.change((recipe) => withPage(recipe, this.type.value, { ...this.page.value, ...change }));
  }

  private repick(change: Partial<TreeSelection>): void {
    const page = this.page.value;
    const picked = applyTreeSelection(page, { ...this.picks.value, ...change }, this.here.value?.trees ?? []);
    const kept = fitsTree(page) || picked.lists ? picked : { ...picked, lists: page.lists };
    this.change((recipe) => withPage(recipe, this.type.value, kept));
  }

  /** Other rows bring their own columns. What was picked around them stays. */
  takeRows(rows: DataBranch): void {
    const { fields, links, rows: before = '\0' } = this.picks.value;
    const stays = ({ selector = '' }) => !selector.startsWith(before) || rows.path.startsWith(before);
    const kept = fields.filter(stays).filter(({ selector = '' }) => !selector.startsWith(rows.path));
    const gone = new Set(fields.filter((field) => !kept.includes(field)).map(({ name }) => name));
    const taken = columnsOf(this.draft.recipe.value).filter((name) => !gone.has(name));
    this.repick({ rows: rows.path, fields: [...kept, ...defaultFieldsFor(rows, taken)], links: links.filter(stays) });
  }

  toggle(branch: DataBranch): void {
    const { fields, rows } = this.picks.value;
    const others = fields.filter(({ selector }) => selector !== branch.path);
    const list = walkBranches(this.here.value?.trees ?? []).find(({ path }) => path === rows);
    const added: Field[] =
      others.length < fields.length ? [] : [fieldForBranch(branch, list, columnsOf(this.draft.recipe.value))];
    this.repick({ fields: [...others, ...added] });
  }

  /** Opens each row's own page, or with nothing, none. */
  follow(link?: Omit<Link, 'to'>): void {
    const to = unusedName('item', Object.keys(this.draft.recipe.value.pages));
    batch(() => {
      this.repick({ links: link ? [{ ...link, to }] : [] });
      this.loaded.value = new Map([...this.loaded.value].filter(([type]) => type !== to));
      if (link) this.show(to);
    });
  }

  private refreshPreview(): (() => void) | undefined {
    const [recipe, samples, here] = [this.draft.recipe.value, this.samples.value, this.here.value];
    if (!here) return;
    let current = true;
    void previewTable(recipe, samples, { type: this.type.value, url: here.url }).then((table) => {
      if (current) this.preview.value = table;
    });
    return () => {
      current = false;
    };
  }
}

/** A feed's articles are seldom all laid out alike. Their headline is the entry's title. */
function offerOnPage(document: Document, url: string, opened: boolean): PageType {
  return withDomCache(() =>
    opened && readArticlePart(document, 'text', url)
      ? { fields: ARTICLE_FIELDS.slice(1) }
      : detect(document, url, opened).page,
  );
}

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { SavedRecipe } from '../../core/model/records';
import { withoutSites, withSites } from '../../core/recipe/recipe-sites';
import type { PageType, Recipe } from '../../core/recipe/schema';
import { columnsOf, fieldsIn, findPageType } from '../../core/recipe/scopes';
import { sourceFormatOf } from '../../core/recipe/source-format';
import { firstStartPageOf } from '../../core/recipe/start';
import { normaliseAddress, visitKey } from '../../core/url/address';
import { refusalOfAction } from '../../engine/crawl/link-refusal';
import { type PreviewPage, type PreviewTable, previewTable } from '../../engine/preview/preview';
import { exampleAddressOf, type Samples, sitesNeeded } from '../../engine/preview/samples';
import type { PageEdit, PickMode } from '../../page/propose/proposal';
import { newRecipe, withPage, withStartAddress } from '../../recipe-io/edit/changes';
import type { PageInfo, PageSuggestions, ReadOption, ToPicker } from '../rpc/picker-protocol';
import { ActionConsent } from './action-consent';
import { LinkChoices } from './link-choices';
import { LiveSwitch } from './live-switch';
import { pageMap } from './page-map';
import { type ConnectionState, PickerConnection } from './picker-connection';
import { PickerEvents } from './picker-events';
import { RecipeEditor } from './recipe-editor';
import { StepRecording } from './step-recording';
import { isUnrelatedPage } from './unrelated-page';

/** What the last action did, and what else it may have meant. */
export interface Notice {
  text: string;
  alternatives?: PageEdit[];
  isError?: boolean;
}

const COLUMN: PickMode = { at: 'column' };

/** The builder's state: a draft, the tab that it is picked in, and where in the recipe that tab is. */
export class PanelBuilder {
  readonly draft: RecipeEditor;
  readonly tab = signal<ConnectionState>('loading');
  readonly url = signal('');
  /** Where the tab was last sent. Chrome hides the address of a tab that Gleaner has no access to. */
  readonly heading = signal<PreviewPage | undefined>(undefined);
  readonly aim = signal(COLUMN);
  readonly arrival = signal<PageInfo | undefined>(undefined);
  readonly picking = signal(true);
  readonly pointer = signal({ over: false, aimed: false, byKeys: false });
  readonly notice = signal<Notice | undefined>(undefined);
  readonly found = signal<PageSuggestions | undefined>(undefined);
  readonly readings = signal<ReadOption[]>([]);
  readonly samples = signal<Samples>(new Map());
  readonly preview = signal<PreviewTable>({ columns: [], rows: [] });
  readonly wantedType = signal('');
  private readonly wantedColumn = signal<string | undefined>(undefined);
  /** A run is reading this tab. */
  readonly resting = signal(false);
  readonly recording = new StepRecording(this);
  readonly live = new LiveSwitch(this);
  readonly actions = new ActionConsent(this);
  readonly openings = new LinkChoices(this);
  private frame = '';
  private readonly news = new PickerEvents(this);
  readonly link: PickerConnection;

  readonly type = computed(() => {
    const recipe = this.draft.recipe.value;
    return findPageType(recipe, this.wantedType.value) ? this.wantedType.value : recipe.start.page;
  });
  readonly here = computed<PreviewPage>(() => ({ type: this.type.value, url: this.url.value }));
  readonly page = computed(() => findPageType(this.draft.recipe.value, this.type.value) ?? {});
  readonly isStart = computed(() => this.type.value === this.draft.recipe.value.start.page);
  /** Nothing is picked on it, although the way to it may be recorded. */
  readonly isBlank = computed(() =>
    Object.keys(this.page.value).every(
      (key) =>
        /^(steps|frame|live)$/.test(key) ||
        (key === 'links' && this.page.value.links?.every(({ to }) => to === this.type.value)),
    ),
  );
  /** The detected table, which stands in for a blank page type until the person keeps or changes it. */
  readonly offered = computed((): PageType | undefined => {
    const page = this.found.value?.page;
    return page && this.isBlank.value && fieldsIn(page).length && this.aim.value.at !== 'record'
      ? { ...this.page.value, ...page }
      : undefined;
  });
  readonly shownPage = computed(() => findPageType(this.shown.value, this.type.value) ?? {});
  /** The recipe as the person sees it. */
  readonly shown = computed(() => {
    const [recipe, offered] = [this.draft.recipe.value, this.offered.value];
    return offered ? withPage(recipe, this.type.value, this.live.forOffer(offered)) : recipe;
  });
  readonly columns = computed(() => columnsOf(this.shown.value));
  readonly active = computed(() => this.columns.value.find((name) => name === this.wantedColumn.value));

  readonly isLost = computed(() => {
    const here = this.here.value;
    const isLooking = this.tab.value === 'linked' && this.aim.value.at !== 'record';
    return (
      isLooking && isUnrelatedPage(here, this.draft.recipe.value, this.samples.value, this.draft.examples[here.type])
    );
  });

  constructor(
    readonly tabId: number,
    saved?: SavedRecipe,
  ) {
    this.draft = new RecipeEditor(saved ?? { recipe: newRecipe('https://example.invalid/', 'New recipe') });
    this.link = new PickerConnection(
      tabId,
      (message) => batch(() => this.news.hear(message)),
      (state) => {
        this.tab.value = state;
        if (state === 'barred' && this.link.blockedFrameUrl) this.found.value = undefined;
      },
    );
    // A data file cannot be shown in a tab, but the pages that it leads to can.
    const first =
      saved && pageMap(saved.recipe).find(({ type }) => sourceFormatOf(saved.recipe.pages[type] ?? {}) === 'html');
    if (first) this.walkTo(first.type);
    effect(() => this.tellSetting());
    effect(() => this.refreshPreview());
    effect(() => this.followFrame());
  }

  get barredFrame(): string | undefined {
    return this.link.blockedFrameUrl;
  }

  tell(message: ToPicker): void {
    this.link.send(message);
  }

  /** The one way that the recipe changes. It keeps the offered table, if `change` is about that. */
  change(change: (recipe: Recipe) => Recipe, says?: string): void {
    const [before, samples] = [this.shown.value, this.samples.value];
    const after = change(before);
    const unneeded = sitesNeeded(before, samples).difference(sitesNeeded(after, samples));
    if (this.url.value) this.draft.examples[this.type.value] = this.url.value;
    batch(() => {
      const added = sitesNeeded(after, samples).difference(sitesNeeded(before, samples));
      this.draft.change(withSites(withoutSites(after, unneeded), [...added]), this.type.value);
      this.notice.value = says ? { text: says } : undefined;
    });
  }

  /** A change that leaves an offered table on offer: the steps that lead to it are not part of it. */
  changeOwn(change: (recipe: Recipe) => Recipe, says?: string): void {
    batch(() => {
      this.draft.change(change(this.draft.recipe.value), this.type.value);
      this.notice.value = says ? { text: says } : undefined;
    });
  }

  keepOffer(): void {
    if (this.offered.value) this.change((recipe) => recipe);
  }

  apply({ page, column, opens, message: says }: PageEdit): void {
    batch(() => {
      this.actions.answer(false);
      this.change((recipe) => withPage(recipe, this.type.value, page));
      this.aim.value = this.aim.value.at === 'wait' ? { at: 'record' } : COLUMN;
      this.select(column);
      if (opens) this.openings.enter(opens);
      this.notice.value = { text: says };
    });
  }

  /** Takes the last pick back and makes another of its meanings. */
  applyInstead(edit: PageEdit): void {
    batch(() => {
      this.draft.travel('past', this.type.value);
      this.apply({ ...edit, message: 'Changed.' });
    });
  }

  travel(way: 'past' | 'future'): void {
    batch(() => {
      const type = this.draft.travel(way, this.type.value);
      if (type === undefined) return;
      if (type !== this.wantedType.value) this.walkTo(type);
      this.aim.value = COLUMN;
      this.notice.value = { text: way === 'past' ? 'Undone.' : 'Done again.' };
    });
  }

  select(column: string | undefined): void {
    this.wantedColumn.value = column;
  }

  aimAt(aim: PickMode): void {
    batch(() => {
      if (!/^(record|wait)$/.test(this.aim.value.at)) this.keepOffer();
      this.aim.value = aim;
      this.picking.value = true;
      this.notice.value = undefined;
    });
  }

  /** Esc first gives up what the click was to be for, and then the picking. */
  escape(): void {
    this.notice.value = undefined;
    this.actions.answer(false);
    if (this.aim.value.at === 'column') this.picking.value = false;
    else this.aimAt(this.aim.value.at === 'wait' ? { at: 'record' } : COLUMN);
  }

  /** Outlines are drawn only while the picker is on. */
  showGap(column: string): void {
    this.picking.value = true;
    this.tell({ kind: 'showGap', column });
  }

  openItems(): void {
    this.aimAt(COLUMN);
    this.tell({ kind: 'openItems' });
  }

  /** The tab goes there too: a last page has no Next to find. */
  startAt(url: string): void {
    this.news.seeksNext = true;
    if (!this.isBlank.value) this.change((recipe) => withStartAddress(recipe, url));
    this.go({ type: this.type.value, url });
  }

  /** Sends the tab to a page of a type. */
  walkTo(type: string): void {
    const recipe = this.draft.recipe.value;
    const start = type === recipe.start.page ? firstStartPageOf(recipe) : undefined;
    const allowed = this.draft.allowedActions.value;
    const lead = exampleAddressOf(type, recipe, this.samples.value, allowed);
    const url = (Object.hasOwn(this.draft.examples, type) ? this.draft.examples[type] : undefined) ?? start ?? lead;
    const refusal = url && refusalOfAction({ url }, allowed);
    if (refusal) this.notice.value = { text: `${url} was not opened. ${refusal.message}.`, isError: true };
    else if (url) this.go({ type, url });
    else
      this.notice.value = {
        text: `No link to a “${type}” page has been seen yet. Open the page above it first.`,
        isError: true,
      };
  }

  go(place: PreviewPage): void {
    const there = this.tab.value === 'linked' && normaliseAddress(this.url.value) === normaliseAddress(place.url);
    batch(() => {
      this.wantedType.value = place.type;
      this.aim.value = COLUMN;
      this.notice.value = undefined;
      if (there) return;
      this.heading.value = place;
      this.found.value = undefined;
      this.tab.value = 'loading';
    });
    if (!there) void this.link.navigate(place.url);
  }

  /** The picker goes into a frame by itself. When the page type's frame changes, it must come out first. */
  private followFrame(): void {
    const frame = String(this.page.value.frame ?? '');
    const isDeeper = frame.startsWith(this.frame);
    this.frame = frame;
    if (!isDeeper) untracked(() => this.link.leaveFrames());
  }

  private tellSetting(): void {
    const recipe = this.draft.recipe.value;
    if (this.tab.value !== 'linked' || !this.url.value) return;
    const setting = {
      page: this.page.value,
      offered: this.offered.value,
      aim: this.aim.value,
      isDetailPage: !this.isStart.value,
      columnNames: columnsOf(recipe),
      pageTypeNames: Object.keys(recipe.pages),
      activeColumn: this.active.value,
      depth: this.link.frameDepth,
      resting: this.resting.value,
      allowedActions: this.draft.allowedActions.value,
      picking: this.picking.value && !this.isLost.value,
    };
    this.tell({ kind: 'set', setting });
  }

  private refreshPreview(): (() => void) | undefined {
    const [recipe, samples, here] = [this.shown.value, this.samples.value, this.here.value];
    if (this.tab.value !== 'linked' || !here.url || !samples.has(visitKey(here.type, here.url))) return;
    let current = true;
    void previewTable(recipe, samples, here).then((table) => {
      if (current) this.preview.value = table;
    });
    return () => {
      current = false;
    };
  }
}

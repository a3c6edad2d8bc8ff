import { signal } from '@preact/signals';
import { pageValuesIn } from '../../core/model/content';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import { loadsInPlace } from '../../core/recipe/live';
import { withoutReveal } from '../../core/recipe/panes';
import type { PageType, Step } from '../../core/recipe/schema';
import { pageTypeOf } from '../../core/recipe/scopes';
import { singleStartAddress } from '../../core/recipe/start';
import { indexOfRows } from '../../engine/preview/same-list';
import type { Sample } from '../../engine/preview/samples';
import { extract } from '../../page/extract/extract';
import { selectElements } from '../../page/select/select';
import { withPage, withStartAddress } from '../../recipe-io/edit/changes';
import type { FormState } from '../rpc/picker-protocol';
import { draftReader } from './draft-reader';
import type { PanelBuilder } from './panel-builder';

/** The person may be on a later page of the results, which is looked for this far. */
const MAX_PAGES_COMPARED = 10;

/** A page whose rows may have come from a form. */
interface Results {
  sample: Sample;
  steps: Step[];
  /** The addresses that may have the form, the likeliest first. */
  starts: string[];
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Makes a run give the results of a search that the person has not recorded, and not the list that their address gives. */
export class SubmittedForm {
  private readonly results = signal<Results | undefined>(undefined);
  /** The steps that were last put into the recipe. Any others are the person's own. */
  private added?: Step[];
  private proven?: string;
  private checking: Promise<unknown> = Promise.resolve();
  private latest?: Sample;
  /** True once the person has changed the steps that were offered. */
  private readonly isOverruled = signal(false);
  readonly isVerifying = signal(false);

  constructor(private readonly builder: PanelBuilder) {}

  /** True if the run is in doubt until `verify` has been called. */
  get needsVerifying(): boolean {
    const { recipe } = this.builder.editor;
    const { steps } = pageTypeOf(recipe.value, recipe.value.start.page);
    const results = this.results.value;
    return (
      !!results && this.appliesTo(results) && isSame(steps ?? [], results.steps) && this.proven !== this.keyOf(results)
    );
  }

  /** Returns an offered table with the steps that lead to it. */
  withSteps(page: PageType): PageType {
    const results = this.results.value;
    const isShown = results?.sample.url === this.builder.tab.url.value && this.builder.editor.isStartType.value;
    return isShown && results.steps.length && !page.steps && this.appliesTo(results)
      ? { ...page, steps: results.steps }
      : page;
  }

  /** The steps are the person's from here on, and begin on the page that most likely has their form. */
  handOver(): void {
    const { editor } = this.builder;
    const results = this.results.value;
    if (!results?.steps.length || !editor.isStartType.value || !this.appliesTo(results)) return;
    if (!this.proven && results.starts[0]) editor.amend(withStartAddress(editor.recipe.value, results.starts[0]));
    this.isOverruled.value = true;
  }

  check(sample: Sample, form: FormState | undefined): void {
    const { editor, mode, tab } = this.builder;
    const { steps } = editor.page.value;
    const isRecorded = mode.value.at === 'record' || (steps && !isSame(steps, this.added));
    if (!editor.isStartType.value || isRecorded || tab.picker.frameDepth || !sample.values.lists[0]?.length) return;
    this.latest = sample;
    this.checking = Promise.resolve(form && this.resultsOf(sample, form)).then(
      (results) => {
        if (this.latest !== sample) return;
        // A later page of the results may no longer show the form, and the steps that lead to the first still hold.
        if (results?.steps.length || !steps) this.results.value = results;
        if (results?.steps.length) this.putIntoRecipe(results);
      },
      () => {},
    );
  }

  /** Settles when a form's steps are in the recipe. */
  async whenDecided(): Promise<void> {
    await this.checking;
  }

  /**
   * Repeats the search in a tab of Gleaner's own. Returns undefined if that gives the preview's rows. Otherwise it takes
   * the steps out again, and returns the sample that only the person's tab can give.
   */
  async verify(): Promise<Sample | undefined> {
    const { editor } = this.builder;
    const results = this.results.value as Results;
    this.isVerifying.value = true;
    try {
      for (const url of results.starts) {
        if (!(await this.givesRows(url, results))) continue;
        if (results.steps.length) editor.amend(withStartAddress(editor.recipe.value, url));
        this.proven = this.keyOf(results);
        return;
      }
      const recipe = editor.recipe.value;
      const { steps, ...page } = pageTypeOf(recipe, recipe.start.page);
      editor.amend(withPage(recipe, recipe.start.page, page));
      this.results.value = { ...results, steps: [], starts: [] };
      return results.sample;
    } finally {
      await editor.whenSaved();
      this.isVerifying.value = false;
    }
  }

  private keyOf({ sample, steps }: Results): string {
    return JSON.stringify([sample.url, steps]);
  }

  private appliesTo({ sample, starts }: Results): boolean {
    const recipe = this.builder.editor.recipe.value;
    const startsThere = [sample.url, ...starts].includes(singleStartAddress(recipe) ?? '');
    return startsThere && crawlSettings(recipe).login && !this.isOverruled.value;
  }

  /** An offered table has the steps already, and only looking at a recipe must not change it. */
  private putIntoRecipe(results: Results): void {
    const { editor, isBlank } = this.builder;
    const page = editor.page.value;
    const mayChange = !isBlank.value && editor.canUndo.value && !editor.canRedo.value && editor.isStartType.value;
    const isOurs = !page.steps || isSame(page.steps, this.added);
    if (mayChange && isOurs && this.appliesTo(results) && !isSame(page.steps, results.steps))
      editor.amend(withPage(editor.recipe.value, editor.type.value, { ...page, steps: results.steps }));
    this.added = results.steps;
  }

  /** Returns undefined if nothing suggests that the rows came from a form. */
  private async resultsOf(sample: Sample, form: FormState): Promise<Results | undefined> {
    const { url, page, values } = sample;
    const { steps, isFromSite, earlierUrl, hasPostForm, wasRedirected } = form;
    const copy = await this.builder.liveCheck.copyOf(url);
    const fetched = copy instanceof Document ? copy : undefined;
    const copied = fetched && extract(fetched, page, url);
    const hasSameRows =
      !!copied && indexOfRows(values, [copied]) === 0 && copied.lists[0]?.length === values.lists[0]?.length;
    // A search that the site keeps in its session gives a fetch the same rows, until the session ends.
    const isInSession =
      hasPostForm && isFromSite && steps.some((step) => step.do === 'type' || (wasRedirected && step.do === 'choose'));
    if (hasSameRows && !isInSession) return;
    // A script may page the rows that a fetch gets, or add to them.
    if (!steps.length && !hasPostForm && copied && indexOfRows(values, [copied]) === 0) return;
    const mayBePosted =
      hasPostForm || !fetched || !!copied?.lists[0]?.length || !!fetched.querySelector('form[method=post i]');
    if (!steps.length && !(isFromSite && mayBePosted) && !copied?.lists[0]?.length) return;
    const hasForm = !!fetched && steps.every(({ selector = '' }) => selectElements(fetched, selector).length);
    const others = steps.length && earlierUrl && !this.builder.editor.refusalOf(earlierUrl) ? [earlierUrl] : [];
    return { sample, steps, starts: [...new Set(hasForm && !hasSameRows ? [url, ...others] : [...others, url])] };
  }

  private async givesRows(url: string, { sample, steps }: Results): Promise<boolean> {
    const { editor } = this.builder;
    const read = draftReader(editor.recipe.value, editor.id.value);
    const { next } = sample.page;
    const lists = sample.page.lists?.slice(0, 1).map(({ links, ...list }) => withoutReveal(list));
    const readPages = async (pages: number) => {
      const page: PageType = {
        live: true,
        lists,
        steps: steps.length ? steps : undefined,
        next: pages > 1 ? next : undefined,
      };
      const { content, laterContents = [] } = await read({ kind: 'page', url, page, tab: { limits: { pages } } });
      return pageValuesIn(content ? [content, ...laterContents] : []);
    };
    const first = await readPages(1);
    if (indexOfRows(sample.values, first) === 0) return true;
    const hasRows = first.some(({ lists: [items] }) => items?.length);
    if (!hasRows || !next || !(steps.length || loadsInPlace(sample.page))) return false;
    // Among the pages of another list, the rows would not begin a page.
    const pages = await readPages(MAX_PAGES_COMPARED);
    return pages.some((_, i) => indexOfRows(sample.values, pages.slice(i)) === 0);
  }
}

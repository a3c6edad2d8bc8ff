import { signal } from '@preact/signals';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import { isLive } from '../../core/recipe/live';
import type { PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import type { Sample } from '../../engine/preview/samples';
import { withPage } from '../../recipe-io/edit/changes';
import { LiveCheck } from './live-check';
import type { PanelBuilder } from './panel-builder';

/** Sets `live` on the page type in the tab, once its page turns out to be drawn by script. */
export class LiveSwitch {
  /** The address of the last page that did. */
  private readonly drawn = signal<string | undefined>(undefined);
  private readonly liveCheck = new LiveCheck();
  private checking: Promise<unknown> = Promise.resolve();

  constructor(private readonly bench: PanelBuilder) {}

  /** The offered table, as it would be kept. */
  forOffer(page: PageType): PageType {
    return this.isDrawnHere && !isLive(page) && !this.lacksLogin ? { ...page, live: page.live ?? true } : page;
  }

  check(sample: Sample): void {
    if (isLive(sample.page) || sample.page.live === false || !fieldsIn(sample.page).length) return;
    const { login } = crawlSettings(this.bench.draft.recipe.value);
    // A page that cannot be compared is the run's to report, and must not keep it from starting.
    const compared = this.liveCheck.needsTab(sample, login).catch(() => undefined);
    this.checking = compared.then((drawn) => {
      if (sample.url !== this.bench.url.value) return;
      this.drawn.value = drawn ? sample.url : undefined;
      this.apply();
    });
  }

  /** Settles when it is known whether this page needs a real tab. */
  async checked(): Promise<void> {
    await this.checking;
    this.apply();
  }

  /** The page needs a tab, which a recipe without the person's login cannot use. */
  get lacksLogin(): boolean {
    return this.isDrawnHere && !crawlSettings(this.bench.draft.recipe.value).login;
  }

  private get isDrawnHere(): boolean {
    return this.drawn.value === this.bench.url.value;
  }

  private apply(): void {
    const { bench } = this;
    const [{ recipe, past, future }, page] = [bench.draft, bench.page.value];
    const isOpen =
      !bench.isBlank.value && page.live === undefined && !isLive(page) && crawlSettings(recipe.value).login;
    if (!this.isDrawnHere || !isOpen) return;
    const changed = withPage(recipe.value, bench.type.value, { ...page, live: true });
    if (past.value.length) bench.draft.amend(changed);
    else if (!future.value.length)
      bench.changeOwn(() => changed, 'This page is now drawn by JavaScript, so the recipe was changed.');
  }
}

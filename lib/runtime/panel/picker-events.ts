import { withCrawl } from '../../core/recipe/crawl-settings';
import { withSites } from '../../core/recipe/recipe-sites';
import { singleStartAddress } from '../../core/recipe/start';
import { isWebAddress, visitKey } from '../../core/url/address';
import { PACES } from '../../engine/crawl/paces';
import type { Sample } from '../../engine/preview/samples';
import { leadsToStart, pageTypeAt, sitesNeeded } from '../../engine/preview/samples';
import type { PageEdit } from '../../page/propose/proposal';
import { newRecipe, withPage, withStartAddress } from '../../recipe-io/edit/changes';
import type { FromPicker, PageInfo, PageSuggestions, ReadOption } from '../rpc/picker-protocol';
import type { PanelBuilder } from './panel-builder';

/** Brings what the picker says into the builder. */
export class PickerEvents {
  /** The recipe is to take the Next of the page that comes. */
  seeksNext = false;

  constructor(private readonly bench: PanelBuilder) {}

  hear(message: FromPicker): void {
    const { bench } = this;
    if (message.kind === 'arrived') this.arrive(message);
    else if (message.kind === 'sample') this.keep(message.sample, message.readings);
    else if (message.kind === 'memory') bench.draft.learn({ [bench.type.value]: message.memory });
    else if (message.kind === 'found') this.find(message.found);
    else if (message.kind === 'edit') bench.apply(message.edit);
    else if (message.kind === 'others') this.offerOthers(message.to, message.others);
    else if (message.kind === 'refused') bench.notice.value = { text: message.why.replace(/\.?$/, '.'), isError: true };
    else if (message.kind === 'pointer') bench.pointer.value = message;
    else if (message.kind === 'escape') bench.escape();
    else if (message.kind === 'undo') bench.travel(message.redo ? 'future' : 'past');
    else if (message.kind === 'step') bench.recording.add(message);
    else if (message.kind === 'asks') bench.actions.ask(message, () => bench.tell({ kind: 'goAhead' }));
    else if (message.kind === 'noItemLink') this.askForLink();
  }

  private askForLink(): void {
    const { bench } = this;
    bench.aimAt({ at: 'link' });
    bench.notice.value = {
      text: 'Gleaner cannot tell what opens an item’s own page, so it has opened nothing.',
      isError: true,
    };
  }

  private find(found: PageSuggestions): void {
    const { bench } = this;
    const { next } = found.page;
    bench.found.value = found;
    if (this.seeksNext && next && !bench.isBlank.value && !bench.page.value.next)
      bench.draft.amend(withPage(bench.draft.recipe.value, bench.type.value, { ...bench.page.value, next }));
    this.seeksNext = false;
  }

  private offerOthers(says: string, others: PageEdit[]): void {
    const { bench } = this;
    if (bench.notice.value?.text === says) bench.notice.value = { text: says, alternatives: others };
  }

  private arrive(arrival: PageInfo): void {
    const { bench } = this;
    const { url, title, signedIn } = arrival;
    const { recipe, id } = bench.draft;
    const type = isWebAddress(url) && pageTypeAt(url, recipe.value, bench.samples.value);
    const hasBrowsed = type && !bench.link.frameDepth && !bench.heading.value && bench.aim.value.at !== 'record';
    // What was on show for an opened page stays when the person goes back from it.
    if (hasBrowsed && type !== bench.type.value && !bench.isStart.value) bench.keepOffer();
    bench.found.value = undefined;
    // A frame's address is not the tab's.
    if (bench.link.frameDepth) return;
    if (!isWebAddress(url)) {
      bench.tab.value = 'barred';
      return;
    }
    if (hasBrowsed) bench.wantedType.value = type;
    // Until something is picked, the recipe starts wherever the person goes.
    if (bench.isStart.value && !Object.keys(bench.page.value).length && singleStartAddress(recipe.value)) {
      recipe.value =
        id.value === undefined
          ? withCrawl(newRecipe(url, title), signedIn ? PACES.Gentle : {})
          : withStartAddress(recipe.value, url);
    }
    bench.url.value = url;
    bench.arrival.value = arrival;
  }

  private keep(read: Sample, readings: ReadOption[]): void {
    const { bench } = this;
    if (bench.tab.value !== 'linked') return;
    const sample = bench.link.frameDepth ? { ...read, url: bench.url.value, frameUrl: read.url } : read;
    bench.live.check(sample);
    const type = bench.type.value;
    const kept = { ...sample, type, at: Date.now() };
    const samples = new Map(bench.samples.value);
    for (const [key, other] of samples) if (other.type === type && other.url === sample.url) samples.set(key, kept);
    for (const url of [sample.url, bench.heading.value?.url ?? sample.url]) samples.set(visitKey(type, url), kept);
    bench.samples.value = samples;
    bench.readings.value = readings;
    bench.heading.value = undefined;
    const recipe = bench.draft.recipe.value;
    const started = leadsToStart(recipe, samples, kept) ? withStartAddress(recipe, sample.url) : recipe;
    const widened = withSites(started, [...sitesNeeded(recipe, samples)]);
    // Only looking at a recipe must not widen it.
    if (widened !== recipe && bench.draft.past.value.length) bench.draft.amend(widened);
  }
}

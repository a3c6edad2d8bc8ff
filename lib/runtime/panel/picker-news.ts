import { withSites } from '../../core/recipe/sites-of';
import { onlyStart } from '../../core/recipe/start';
import { withCrawl } from '../../core/recipe/with-crawl';
import { isWebAddress } from '../../core/url/normalise';
import { visitKey } from '../../core/url/visit-key';
import { PACES } from '../../engine/crawl/paces';
import type { Sample } from '../../engine/preview/samples';
import { leadsToStart, sitesNeeded, typeAt } from '../../engine/preview/samples';
import type { Edit } from '../../page/propose/proposal';
import { newRecipe, startingAt, withPage } from '../../recipe-io/edit/changes';
import type { Arrival, Found, FromPicker, Reading } from '../rpc/picker-protocol';
import type { Workbench } from './workbench';

/** Brings what the picker says into the builder. */
export class PickerNews {
  /** The recipe is to take the Next of the page that comes. */
  seeksNext = false;

  constructor(private readonly bench: Workbench) {}

  hear(message: FromPicker): void {
    const { bench } = this;
    if (message.kind === 'arrived') this.arrive(message);
    else if (message.kind === 'sample') this.keep(message.sample, message.readings);
    else if (message.kind === 'memory') bench.draft.learn({ [bench.type.value]: message.memory });
    else if (message.kind === 'found') this.find(message.found);
    else if (message.kind === 'edit') bench.apply(message.edit);
    else if (message.kind === 'others') this.offerOthers(message.to, message.others);
    else if (message.kind === 'refused') bench.notice.value = { says: message.why.replace(/\.?$/, '.'), problem: true };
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
      says: 'Gleaner cannot tell what opens an item’s own page, so it has opened nothing.',
      problem: true,
    };
  }

  private find(found: Found): void {
    const { bench } = this;
    const { next } = found.page;
    bench.found.value = found;
    if (this.seeksNext && next && !bench.isBlank.value && !bench.page.value.next)
      bench.draft.amend(withPage(bench.draft.recipe.value, bench.type.value, { ...bench.page.value, next }));
    this.seeksNext = false;
  }

  private offerOthers(says: string, others: Edit[]): void {
    const { bench } = this;
    if (bench.notice.value?.says === says) bench.notice.value = { says, others };
  }

  private arrive(arrival: Arrival): void {
    const { bench } = this;
    const { url, title, signedIn } = arrival;
    const { recipe, id } = bench.draft;
    const type = isWebAddress(url) && typeAt(url, recipe.value, bench.samples.value);
    const hasBrowsed = type && !bench.link.depth && !bench.heading.value && bench.aim.value.at !== 'record';
    // What was on show for an opened page stays when the person goes back from it.
    if (hasBrowsed && type !== bench.type.value && !bench.isStart.value) bench.keepOffer();
    bench.found.value = undefined;
    // A frame's address is not the tab's.
    if (bench.link.depth) return;
    if (!isWebAddress(url)) {
      bench.tab.value = 'barred';
      return;
    }
    if (hasBrowsed) bench.wantedType.value = type;
    // Until something is picked, the recipe starts wherever the person goes.
    if (bench.isStart.value && !Object.keys(bench.page.value).length && onlyStart(recipe.value)) {
      recipe.value =
        id.value === undefined
          ? withCrawl(newRecipe(url, title), signedIn ? PACES.Gentle : {})
          : startingAt(recipe.value, url);
    }
    bench.url.value = url;
    bench.arrival.value = arrival;
  }

  private keep(read: Sample, readings: Reading[]): void {
    const { bench } = this;
    if (bench.tab.value !== 'linked') return;
    const sample = bench.link.depth ? { ...read, url: bench.url.value, frameUrl: read.url } : read;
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
    const started = leadsToStart(recipe, samples, kept) ? startingAt(recipe, sample.url) : recipe;
    const widened = withSites(started, [...sitesNeeded(recipe, samples)]);
    // Only looking at a recipe must not widen it.
    if (widened !== recipe && bench.draft.past.value.length) bench.draft.amend(widened);
  }
}

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { valuesIn } from '../../core/model/content';
import type { Recipe } from '../../core/recipe/schema';
import { findPageType } from '../../core/recipe/scopes';
import { visitKey } from '../../core/url/address';
import type { Sample } from '../../engine/preview/samples';
import type { DataBranch } from '../../page/data-tree/branch';
import { extractContent } from '../../page/extract/extract';
import type { OtherSample } from '../rpc/picker-protocol';
import type { OpenedSource } from './open-source';

/** A fetched example of a page type, with the trees that its values are ticked in. */
export interface LoadedSource extends OpenedSource {
  /** The address before any redirect. */
  requestedUrl: string;
  trees: DataBranch[];
}

/** `error` says why a fetched source is not what its page type expects. */
type TypedSample = Sample & { type: string; at: number; error?: string };

/**
 * An editor's samples, by visit key. A tab reports the values of its page. A fetched source is kept whole, and its
 * values are extracted again whenever the recipe changes.
 */
export class SampleSet {
  readonly #fromTab = signal<ReadonlyMap<string, TypedSample>>(new Map());
  readonly #sources = signal<ReadonlyMap<string, LoadedSource>>(new Map());

  /** The fetched sources, by page type. */
  readonly sources: ReadonlySignal<ReadonlyMap<string, LoadedSource>> = this.#sources;
  readonly all: ReadonlySignal<ReadonlyMap<string, TypedSample>>;

  constructor(getRecipe: () => Recipe) {
    this.all = computed(() => {
      const extracted = [...this.#sources.value].flatMap(([type, source]) => extractSample(getRecipe(), type, source));
      return extracted.length ? new Map([...this.#fromTab.value, ...extracted]) : this.#fromTab.value;
    });
  }

  addFromTab(sample: TypedSample, requestedUrl: string): void {
    const { type, url } = sample;
    const samples = new Map(this.#fromTab.value);
    // Every address that has redirected to this page gets the new values.
    for (const [key, old] of samples) if (old.type === type && old.url === url) samples.set(key, sample);
    this.#fromTab.value = samples.set(visitKey(type, url), sample).set(visitKey(type, requestedUrl), sample);
  }

  /** Replaces the samples that were read beside the tab. A page that the tab has shown keeps its values, unless the page type has changed since. */
  setOthers(type: string, others: OtherSample[]): void {
    const samples = new Map([...this.#fromTab.value].filter(([, old]) => old.type !== type || !old.isOther));
    for (const { requestedUrl, ...other } of others) {
      const known = samples.get(visitKey(type, other.url));
      const isCurrent = known && JSON.stringify(known.page) === JSON.stringify(other.page);
      const sample = isCurrent ? known : { ...other, type, at: Date.now(), isOther: true };
      samples.set(visitKey(type, other.url), sample).set(visitKey(type, requestedUrl), sample);
    }
    this.#fromTab.value = samples;
  }

  setSource(type: string, source: LoadedSource | undefined): void {
    const sources = new Map(this.#sources.value);
    if (source) sources.set(type, source);
    else sources.delete(type);
    this.#sources.value = sources;
  }
}

function extractSample(recipe: Recipe, type: string, loaded: LoadedSource): [key: string, sample: TypedSample][] {
  const { requestedUrl, url, source, linked } = loaded;
  const page = findPageType(recipe, type);
  if (!page) return [];
  const content = extractContent(source, page, url, { linkHeaderUrl: linked });
  const error = content.kind === 'error' ? content.message : undefined;
  const sample = { type, url, page, values: valuesIn(content), error, at: Date.now() };
  return [requestedUrl, url].map((address) => [visitKey(type, address), sample]);
}

import type { Previews } from '../../core/model/read-method';
import { addressesIn } from '../../core/model/row';
import type { FoundLink, PageValues, ScopeValues } from '../../core/model/values';
import { forEachStepsOf, mayGoLive } from '../../core/recipe/live';
import { expandAddresses } from '../../core/recipe/ranges';
import type { PageType, Recipe, Scope } from '../../core/recipe/schema';
import { findPageType } from '../../core/recipe/scopes';
import { isWebAddress, normaliseAddress, visitKey } from '../../core/url/address';
import { isLocalAddress, siteOf } from '../../core/url/sites';
import { refusalOfAction, refusalOfBuiltAddress } from '../crawl/link-refusal';

/** The pages that the person has been to while building, by visit key. A redirected page has two keys. */
export type Samples = ReadonlyMap<string, Sample & { type: string; at: number }>;

/** A sample's values, lined up with the page type as it is now. The panel can change one that the tab is not on. */
export function sampleValues(recipe: Recipe, sample: Sample & { type: string }): PageValues | undefined {
  const page = findPageType(recipe, sample.type);
  if (!page) return;
  const next = page.next?.selector === sample.page.next?.selector ? sample.values.next : null;
  const inputs = forEachStepsOf(page).map(({ value, values }) => value ?? values?.[0] ?? '');
  return {
    ...sample.values,
    ...realigned(sample.values, sample.page, page),
    next,
    pager: next ? sample.values.pager : undefined,
    inputs,
  };
}

/** Previews wait for their run in session storage, which holds 10 MB. */
const MAX_PREVIEWS_LENGTH = 2_000_000;

/** Returns the samples that a run can compare its own reading with. */
export function previewsOf(recipe: Recipe, samples: Samples): Previews {
  const previews: Previews = {};
  let room = MAX_PREVIEWS_LENGTH;
  for (const [key, sample] of samples) {
    const values = !sample.isOther && (sample.status ?? 0) < 400 && sampleValues(recipe, sample);
    const { length } = JSON.stringify(values ?? null);
    if (!values || length > room || !mayGoLive(findPageType(recipe, sample.type) ?? {})) continue;
    previews[key] = values;
    room -= length;
  }
  return previews;
}

function realigned(values: ScopeValues, was: Scope, now: Scope): ScopeValues {
  type Part = { selector?: string; read?: string; all?: boolean; address?: string; inPane?: boolean };
  const placeIn = (parts: Part[] = [], { selector, read, all, address, inPane }: Part) =>
    parts.findIndex(
      (each) =>
        each.selector === selector &&
        each.read === read &&
        each.all === all &&
        each.address === address &&
        each.inPane === inPane,
    );
  return {
    fields: (now.fields ?? []).map((field) => values.fields[placeIn(was.fields, field)] ?? null),
    links: (now.links ?? []).map((link) => values.links[placeIn(was.links, link)] ?? []),
    lists: (now.lists ?? []).map((list) => {
      const i = placeIn(was.lists, list);
      return (values.lists[i] ?? []).map((item) => realigned(item, was.lists?.[i] ?? {}, list));
    }),
  };
}

interface SampleLink extends FoundLink {
  type: string;
  isNext?: boolean;
  /** The cells of the item that has the link, by column. */
  row?: Record<string, string>;
}

const cellsOf = ({ fields = [] }: Scope, values: ScopeValues) =>
  Object.fromEntries(fields.map(({ name }, i) => [name, [values.fields[i] ?? []].flat().join('\n')]));

/** Where the sampled pages lead, and the page type that reads each address. "Every link" asks for none of them. */
export function sampleLinks(recipe: Recipe, samples: Samples): SampleLink[] {
  const inScope = (scope: Scope, values: ScopeValues, from: string): SampleLink[] => [
    ...(scope.lists ?? []).flatMap((list, i) => (values.lists[i] ?? []).flatMap((item) => inScope(list, item, from))),
    ...(scope.links ?? []).flatMap(({ to, address }, i) =>
      (values.links[i] ?? []).flatMap((link) =>
        address && refusalOfBuiltAddress(link.url, from) ? [] : { ...link, type: to, row: cellsOf(scope, values) },
      ),
    ),
  ];
  const links = [...new Set(samples.values())].flatMap((sample) => {
    const values = sampleValues(recipe, sample);
    if (!values) return [];
    const next = values.next
      ? [{ type: sample.type, url: values.next, action: values.actions?.[values.next], isNext: true }]
      : [];
    const linked = inScope(findPageType(recipe, sample.type) ?? {}, values, sample.url);
    return [...linked.filter(({ type }) => type !== sample.type), ...next];
  });
  return links.filter(({ url }) => isWebAddress(url));
}

/** A page of that type which the builder may open by itself. */
export function exampleAddressOf(
  type: string,
  recipe: Recipe,
  samples: Samples,
  allowedActions: string[],
): string | undefined {
  return sampleLinks(recipe, samples).find(
    (link) => link.type === type && !link.isNext && !refusalOfAction(link, allowedActions),
  )?.url;
}

/** The page type of an address that the person has browsed to, if the recipe says. */
export function pageTypeAt(url: string, recipe: Recipe, samples: Samples): string | undefined {
  const known = Object.keys(recipe.pages).find((type) => samples.has(visitKey(type, url)));
  return (
    known ?? sampleLinks(recipe, samples).find((link) => normaliseAddress(link.url) === normaliseAddress(url))?.type
  );
}

function filesIn({ fields = [], lists = [] }: Scope, values: ScopeValues): string[] {
  return [
    ...fields.flatMap(({ save }, i) => (save ? addressesIn(values.fields[i]) : [])),
    ...lists.flatMap((list, i) => (values.lists[i] ?? []).flatMap((item) => filesIn(list, item))),
  ];
}

/** The sites that the preview's links and files need. A page cannot talk the recipe into the person's own network. */
export function sitesNeeded(recipe: Recipe, samples: Samples): Set<string> {
  const links = sampleLinks(recipe, samples);
  const addresses = links.flatMap(({ type, url }) => [url, samples.get(visitKey(type, url))?.url ?? url]);
  const frames = [...samples.values()].flatMap(({ type, frameUrl = '' }) =>
    findPageType(recipe, type)?.frame && isWebAddress(frameUrl) ? frameUrl : [],
  );
  const files = [...new Set(samples.values())].flatMap((sample) => {
    const values = sampleValues(recipe, sample);
    return values ? filesIn(findPageType(recipe, sample.type) ?? {}, values) : [];
  });
  return new Set([...addresses, ...frames, ...files].filter((url) => !isLocalAddress(url)).map(siteOf));
}

/** True if the sample's Next is the start page, so that it comes before the start. In a ring of pages, none does. */
export function leadsToStart(
  recipe: Recipe,
  samples: Samples,
  { type, url, values }: Sample & { type: string },
): boolean {
  const [start, other] = expandAddresses(recipe.start.urls ?? []);
  if (
    type !== recipe.start.page ||
    !start ||
    other ||
    !values.next ||
    normaliseAddress(values.next) !== normaliseAddress(start)
  )
    return false;
  return !sampleLinks(recipe, samples).some(
    (link) => link.isNext && normaliseAddress(link.url) === normaliseAddress(url),
  );
}

/** What the page holds for a page type. */
export interface Sample {
  url: string;
  page: PageType;
  values: PageValues;
  /** Why its data is not what the page type expects. */
  error?: string;
  status?: number;
  /** True if its items link to documents. */
  hasFiles?: boolean;
  /** The address of the frame that it was read in. */
  frameUrl?: string;
  /** True if the page was read beside the person's tab, so that it is not known to be what a tab shows. */
  isOther?: boolean;
  /** The highest page number in its pager. */
  lastPage?: number;
}

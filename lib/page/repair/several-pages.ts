import type { PageMemory } from '../../core/model/page-memory';
import { cellText } from '../../core/model/row';
import type { PageType } from '../../core/recipe/schema';
import { kindOf } from '../dom/value-kind';
import { extract } from '../extract/extract';
import { proposeRepair, type RepairProposal } from './propose-repair';

export interface SamplePage {
  document: Document;
  url: string;
}

const MIN_PAGES_TO_COMPARE = 3;

/** Returns the first repair that any sample page gives, after checking its page-level fields on all the samples. */
export function proposeRepairFromSamples(
  pages: SamplePage[],
  old: PageType,
  memory: PageMemory,
): RepairProposal | undefined {
  for (const { document, url } of pages) {
    const { page, repairs } = proposeRepair(document, old, memory, url);
    const values = pages.map((each) => extract(each.document, { fields: page.fields }, each.url).fields);
    for (const [i, field] of (page.fields ?? []).entries()) {
      const repair = repairs.find(
        ({ what, name, samples }) => what === 'field' && name === field.name && samples.length,
      );
      if (!repair) continue;
      const samples = values.map((fields) => cellText(fields[i])).filter(Boolean);
      // An amount that is the same on every page is the shipping cost or an advert, and not the price.
      const isFixed =
        samples.length >= MIN_PAGES_TO_COMPARE && new Set(samples).size === 1 && kindOf(samples[0] ?? '') === 'money';
      repair.samples = isFixed ? [] : samples;
      if (isFixed) page.fields?.splice(i, 1, old.fields?.[i] ?? field);
    }
    if (repairs.some(({ samples }) => samples.length)) return { page, repairs };
  }
}

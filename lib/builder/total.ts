import { baseOf } from '../extract/link';
import { readValue } from '../extract/read-value';
import { statedTotal } from '../rows/total';
import { fieldSelector } from '../select/write/field-selector';
import { nothing, type PickContext, type Proposal } from './proposal';

export function proposeTotal(target: Element | Text, { document, url, page }: PickContext): Proposal {
  const total = statedTotal(readValue(target, 'text', baseOf(document, url)) ?? '')?.toLocaleString('en');
  if (total === undefined) return nothing('Point at the number of results');
  const { selector } = fieldSelector(target, document, [document]);
  const says = `The site says ${total}. The report will compare.`;
  return {
    effect: 'take',
    label: `The site says ${total}`,
    matches: [target],
    edit: { page: { ...page, total: { selector } }, says },
  };
}

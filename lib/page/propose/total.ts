import { statedTotal } from '../../core/clean/stated-total';
import { baseOf } from '../dom/link';
import { fieldSelector } from '../selector-gen/field-selector';
import { readValue } from '../values/read-value';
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

import { parseStatedTotal } from '../../core/clean/stated-total';
import { inferPaging } from '../detect/paging/infer-paging';
import { baseUrlOf, linkUrlOf } from '../dom/link';
import { textOf } from '../dom/text';
import { fieldSelector } from '../selector-gen/field-selector';
import { accountActionOfClick } from '../values/account-action';
import { nextControls } from '../values/next-links';
import { readValue } from '../values/read-value';
import { shortPath } from './links';
import { noProposal, type PickContext, type PickProposal } from './proposal';

export function proposeTotal(target: Element | Text, { document, url, page }: PickContext): PickProposal {
  const total = parseStatedTotal(readValue(target, 'text', baseUrlOf(document, url)) ?? '')?.toLocaleString('en');
  if (total === undefined) return noProposal('Point at the number of results');
  const { selector } = fieldSelector(target, document, [document]);
  const message = `The site says ${total}. The report will compare.`;
  return {
    effect: 'take',
    label: `The site says ${total}`,
    matches: [target],
    edit: { page: { ...page, total: { selector } }, message },
  };
}

export function proposeNext(element: Element, { document, url, page }: PickContext): PickProposal {
  const base = baseUrlOf(document, url);
  const button = element.closest('a, button, [role=button]');
  const link =
    button?.closest('a') ??
    button ??
    (element.querySelectorAll('a').length === 1 ? element.querySelector('a') : null) ??
    (textOf(element).length < 30 ? element : null);
  if (!link) return noProposal('Point at the link to the next page');
  const next = inferPaging(link, url);
  const [found] = nextControls(document, { next }, url);
  if (!found) return { ...noProposal('This seems to be the last page. Go to an earlier one'), matches: [link] };
  const address = next.by !== 'click' && linkUrlOf(found, base);
  const message = `The run will ${address ? 'follow' : 'click'} ${found === link && next.by !== 'number' ? (address ? 'Next' : 'it') : 'the page numbers'} to the last page.`;
  return {
    effect: 'take',
    label: address ? `Next page, ${shortPath(address)}` : 'Click this for more',
    matches: [found],
    action: accountActionOfClick(found, base),
    edit: { page: { ...page, next, onlyThisPage: undefined }, message },
  };
}

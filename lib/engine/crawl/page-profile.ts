import { hash } from '../../core/base/hash';
import type { PageOutline, PageProfile } from '../../core/model/page-outline';
import type { Visit } from '../../core/model/records';
import type { PageValues, ScopeValues } from '../../core/model/values';
import { isWebAddress, pathOf } from '../../core/url/address';
import { addressPattern } from './address-patterns';

const MAX_LABEL_LENGTH = 100;
const MAX_VALUE_LENGTH = 100;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const textsOf = ({ fields }: ScopeValues) =>
  fields.map((value) => String((Array.isArray(value) ? value[0] : value) ?? '').slice(0, MAX_VALUE_LENGTH));

/** Returns the first words of an item, which the page that it opens can be expected to have. */
export function labelOf(item: ScopeValues): string | undefined {
  const texts = textsOf(item).filter((text) => text && !text.startsWith('http'));
  return texts.join('\n').slice(0, MAX_LABEL_LENGTH) || undefined;
}

export function profileOf(
  outline: PageOutline,
  batches: PageValues[],
  { url, label }: Pick<Visit, 'url' | 'label'>,
): PageProfile {
  const [first] = batches as [PageValues];
  const { heading, title, lead } = outline;
  const item = batches.find(({ lists }) => lists[0]?.length)?.lists[0]?.[0];
  const filled = [
    ...first.fields.map((value) => value !== null),
    ...first.lists.map((_, i) => batches.some(({ lists }) => lists[i]?.length)),
    ...first.links.map((found) => found.length > 0),
  ];
  const wording = hash(`${heading}\n${title}\n${lead}`);
  const texts = [...textsOf(first), ...(item ? textsOf(item) : [])];
  const link = item && (item.links.flat()[0]?.url ?? item.fields.map(String).find(isPageAddress));
  return {
    ...outline,
    filled: filled.map(Number).join(''),
    wording,
    content: hash(`${wording}${texts.join('\n')}${first.links[0]?.[0]?.url}`),
    isNamed: isNamedBy(outline, textsOf(first), url, label) || (label ? false : undefined),
    itemPattern: link && isWebAddress(link) ? addressPattern(link) : undefined,
  };
}

const isPageAddress = (text: string) => isWebAddress(text) && !/\.(avif|gif|jpe?g|png|svg|webp)(\?|$)/i.test(text);

function isNamedBy({ heading, title }: PageOutline, values: string[], url: string, label = ''): boolean {
  const [name = ''] = label.split('\n');
  if (/\p{L}/u.test(name) && name.length > 3 && [heading, title, ...values].some((text) => text.includes(name)))
    return true;
  const known = new Set(wordsOf(`${label} ${pathOf(url)}`));
  const words = wordsOf(heading || title);
  return words.filter((word) => known.has(word)).length > words.length / 2;
}

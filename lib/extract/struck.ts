import { remembered } from '../select/memory';
import { lineage } from '../select/tree';

const STRUCK_TAGS = 'del, s, strike, [style*="line-through"]';
const STRUCK_NAMES = /(^|[\s_-])(old|was|strike\w*|crossed|compare\w*|original|before|line-through|rrp)($|[\s_-])/i;

export const isMarkedStruck = remembered((element: Element): boolean => {
  // A utility class such as `before:block` is about a pseudo-element.
  return (
    element.matches(STRUCK_TAGS) || STRUCK_NAMES.test(element.getAttribute('class')?.replace(/\S*:\S*/g, '') ?? '')
  );
});

export const isStruckOut = remembered((element: Element): boolean => {
  return !!element.closest(STRUCK_TAGS) || lineage(element).slice(0, 2).some(isMarkedStruck);
});

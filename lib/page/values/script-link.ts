import { actionNamedIn } from '../../core/url/actions';

export const SCRIPT_LINK = 'a[href^="javascript:" i]';

/** True for a `javascript:` link that calls something, unless its code names an action on an account. */
export function mayOpenPage(link: Element | null | undefined): boolean {
  const code = link?.matches(SCRIPT_LINK) ? (link.getAttribute('href') ?? '').slice('javascript:'.length) : '';
  const words = code.replace(/([a-z])([A-Z])/g, '$1 $2').match(/[a-z]+/gi) ?? [];
  return words.some((word) => word !== 'void') && !words.some((word) => actionNamedIn(word.toLowerCase()));
}

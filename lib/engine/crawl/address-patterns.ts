import { pageNumberInAddress } from '../../core/url/page-step';

const HOME = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?(index\.\w+|home)?$/i;
/** No site has a page with this number, and it fits a 32-bit key. */
const MADE_UP_NUMBER = '987654321';
const MADE_UP_WORD = 'no-such-page-';

const hostOf = ({ host }: URL) => host.replace(/^www\./, '');
const segmentsOf = ({ pathname }: URL) => pathname.split('/').filter(Boolean);

export function leadsHome(asked: string, reached: string): boolean {
  if (asked === reached) return false;
  const [from, to] = [new URL(asked), new URL(reached)];
  const isRoute = /^#[/!]./.test(to.hash);
  return HOME.test(to.pathname + to.search) && !isRoute && !HOME.test(from.pathname) && hostOf(to) === hostOf(from);
}

/** True for an address such as /c/lamps or /search?q=lamp, which unlike /shop or /page/1 is no alias of a home page. */
export function isSpecificAddress(address: string): boolean {
  const url = new URL(address);
  return (segmentsOf(url).length > 1 || !!url.search) && pageNumberInAddress(address) === undefined;
}

export function hasOtherPath(asked: string, reached: string): boolean {
  const pathOfPage = (address: string) => segmentsOf(new URL(address)).join('/').toLowerCase();
  return asked !== reached && pathOfPage(asked) !== pathOfPage(reached);
}

/** Returns what the addresses of one kind of page have in common: "/place/*" for /place/7. */
export function addressPattern(address: string): string {
  const url = new URL(address);
  const segments = segmentsOf(url);
  const isVariable = (segment: string, i: number) => /\d/.test(segment) || (i > 0 && i === segments.length - 1);
  const path = segments.map((segment, i) => (isVariable(segment, i) ? '*' : segment));
  return `/${path.join('/')}${path.includes('*') ? '' : `?${[...url.searchParams.keys()].sort().join('&')}`}`;
}

/** Returns the parts of an address that may say which page it is: the end of its path, and its parameters' values. */
export function identifiersOf(address: string): string[] {
  const url = new URL(address);
  const last = segmentsOf(url).at(-1) ?? '';
  return [last, ...(last.match(/\d{3,}/g) ?? []), ...url.searchParams.values()].filter(Boolean);
}

/** Returns an address like `model` that names no page, by changing the parts in which `other` differs from it. */
export function madeUpAddress(model: string, other: string): string {
  const [url, sibling] = [new URL(model), new URL(other)];
  const madeUp = (part: string) => (/\d/.test(part) ? part.replace(/\d+/, MADE_UP_NUMBER) : MADE_UP_WORD + part);
  const [segments, others] = [url.pathname.split('/'), sibling.pathname.split('/')];
  const last = segments.findLastIndex(Boolean);
  const differs = (segment: string, i: number) =>
    segments.length === others.length ? segment !== others[i] : i === last;
  if (url.pathname !== sibling.pathname)
    url.pathname = segments.map((each, i) => (each && differs(each, i) ? madeUp(each) : each)).join('/');
  else
    for (const [name, value] of [...url.searchParams])
      if (sibling.searchParams.get(name) !== value) url.searchParams.set(name, madeUp(value));
  return url.href;
}

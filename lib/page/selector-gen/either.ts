import { isXPath } from '../select/xpath';

/** Both in one selector, which is not possible across CSS and XPath. */
export function either(a: string | undefined, b: string | undefined): string | undefined {
  if (a && b && isXPath(a) === isXPath(b)) return a + (isXPath(a) ? ' | ' : ', ') + b;
}

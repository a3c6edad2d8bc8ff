import { shorten } from '../../../core/base/words';
import { dataAt } from './read-data';
import { isThing, thingsIn, typesOf } from './things';

const MOST_PATHS = 80;
const DEEPEST = 3;
/** These describe the site, and are the same on all its pages. */
const ABOUT_THE_SITE =
  /^(WebSite|SearchAction|EntryPoint|ReadAction|BreadcrumbList|ListItem|ImageObject|SiteNavigationElement|WP\w+)$/;

/** The paths of a page's structured data that give a value, for a person to choose from. */
export function listData(root: Element, base: string): { path: string; value: string }[] {
  const paths = new Set<string>();
  const inner = new Set<unknown>();
  const enter = (value: unknown, path: string, depth: number) => {
    if (paths.size >= MOST_PATHS) return;
    if (!isThing(value)) return void paths.add(path);
    inner.add(value);
    for (const [key, each] of depth < DEEPEST ? Object.entries(value) : [])
      if (/^\w[\w-]*$/.test(key)) enter([each].flat()[0], `${path}.${key}`, depth + 1);
  };
  for (const thing of thingsIn(root)) {
    const [type] = typesOf(thing);
    if (type && !inner.has(thing) && !ABOUT_THE_SITE.test(type)) enter(thing, type, 0);
  }
  for (const tag of root.querySelectorAll('meta:is([property], [name=description], [name=keywords], [name=author])'))
    paths.add(tag.getAttribute('property') ?? tag.getAttribute('name') ?? '');
  return [...paths].slice(0, 2 * MOST_PATHS).flatMap((path) => {
    const [value] = /^[\w:.@-]+$/.test(path) ? dataAt(root, path, base) : [];
    return value ? { path, value: shorten(value, 60) } : [];
  });
}

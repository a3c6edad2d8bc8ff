import { shorten } from '../../../core/base/text';
import { isSchemaEntity, schemaEntitiesIn, schemaTypesOf } from './entities';
import { readStructuredData } from './structured-data';

const MAX_PATHS = 80;
const MAX_DEPTH = 3;
/** These types describe the site, and are the same on all its pages. */
const SITE_WIDE_TYPES =
  /^(WebSite|SearchAction|EntryPoint|ReadAction|BreadcrumbList|ListItem|ImageObject|SiteNavigationElement|WP\w+)$/;

/** Returns the paths of a page's structured data that have a value, for a person to choose from. */
export function listStructuredDataPaths(root: Element, base: string): { path: string; value: string }[] {
  const paths = new Set<string>();
  const inner = new Set<unknown>();
  const enter = (value: unknown, path: string, depth: number) => {
    if (paths.size >= MAX_PATHS) return;
    if (!isSchemaEntity(value)) return void paths.add(path);
    inner.add(value);
    for (const [key, each] of depth < MAX_DEPTH ? Object.entries(value) : [])
      if (/^\w[\w-]*$/.test(key)) enter([each].flat()[0], `${path}.${key}`, depth + 1);
  };
  for (const entity of schemaEntitiesIn(root)) {
    const [type] = schemaTypesOf(entity);
    if (type && !inner.has(entity) && !SITE_WIDE_TYPES.test(type)) enter(entity, type, 0);
  }
  for (const tag of root.querySelectorAll('meta:is([property], [name=description], [name=keywords], [name=author])'))
    paths.add(tag.getAttribute('property') ?? tag.getAttribute('name') ?? '');
  return [...paths].slice(0, 2 * MAX_PATHS).flatMap((path) => {
    const [value] = /^[\w:.@-]+$/.test(path) ? readStructuredData(root, path, base) : [];
    return value ? { path, value: shorten(value, 60) } : [];
  });
}

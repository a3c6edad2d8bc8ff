import { shareOf } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import { readsAs } from '../../../core/recipe/read';
import type { Detection } from '../../../page/detect/detect';
import { isForSale, mainEntityType } from '../../../page/detect/single/subject';
import { proseLength } from '../../../page/dom/prose';
import { elementOf } from '../../../page/dom/traversal';
import { liveNodeOf } from '../../../page/select/flat-view';
import { select } from '../../../page/select/select';
import type { PageSuggestions } from '../../rpc/picker-protocol';

/** A chart or a map is larger than a logo or a sparkline. */
const MIN_GRAPHIC_PX = 40_000;
const MAX_MARKER_PX = 80;
const MIN_MARKERS = 5;
/** A page with more than this is about something that it shows in words, without a graphic and beside one. */
const MAX_FIELDS = { bare: 2, beside: 6 };
const MAX_PROSE = { bare: 300, beside: 1200 };

const GRAPHICS =
  'canvas, svg:has(text), svg:has(:nth-child(12)), [role=application], [aria-roledescription=map], :is([class*=map i], [id*=map i]):not([class*=sitemap i], [id*=sitemap i])';

function isLarge(element: Element): boolean {
  const { width, height } = liveNodeOf(element).getBoundingClientRect();
  return width * height >= MIN_GRAPHIC_PX;
}

const isInDrawing = (node: Node) => !!elementOf(node).closest('svg');

/** True if the items are the marks of a chart or the pins of a map, which say next to nothing themselves. */
function areMarks(items: Element[]): boolean {
  const isMark = (item: Element) => {
    const live = liveNodeOf(item);
    if (isInDrawing(item)) return true;
    const { width, height } = live.getBoundingClientRect();
    return Math.max(width, height) <= MAX_MARKER_PX && getComputedStyle(live).position === 'absolute';
  };
  return items.length >= MIN_MARKERS && shareOf(items.slice(0, 20), isMark) > 0.8;
}

/**
 * Says what the lists in a page's data are to the person. They are the table of a `graphic`, such as a chart or a map,
 * and of a `bare` page that shows little else. An article, a product or a list has a table of its own.
 */
export function dataRoleOf(document: Document, { page, fields, lists }: Detection): PageSuggestions['dataRole'] {
  const hasGraphic = lists.some(areMarks) || [...document.querySelectorAll(GRAPHICS)].slice(0, 200).some(isLarge);
  const place = hasGraphic ? 'beside' : 'bare';
  // The labels of a chart's axes and legend are not the page's own values.
  const own = fields.filter((field) => !select(document, selectorOf(field)).slice(0, 1).some(isInDrawing));
  const hasOwnTable = page.lists
    ? !areMarks(lists[0] ?? [])
    : own.length > MAX_FIELDS[place] ||
      own.some(({ read }) => readsAs(read, 'article', 'price', 'current-price')) ||
      (!!document.body && proseLength(document.body) > MAX_PROSE[place]) ||
      !!mainEntityType(document) ||
      isForSale(document);
  if (!hasOwnTable) return hasGraphic ? 'graphic' : 'bare';
}

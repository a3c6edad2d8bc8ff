import { hash } from '../../core/base/hash';
import { isEmptyPage } from '../../core/model/empty-page';
import type { TableSummary } from '../../core/model/table-summary';
import type { Route } from '../../core/recipe/plan';
import type { LoadedPage } from './page-loader';
import type { Trail } from './trail';

/** Beyond so many, no missing row can be said to have gone. */
const MAX_UNREAD_PAGES = 2000;
/** Back links can lead a thousand pages deep. */
const MAX_PATH_LENGTH = 8;

/** Stands for a page, or for the chain of `next` pages that starts there. */
export const pageHash = ({ asked, inputs = [] }: Pick<LoadedPage, 'asked' | 'inputs'>) =>
  hash([asked, ...inputs].join('\n')) % 2 ** 30;

/** What a run has and has not seen, so that a later one can tell a row that has gone from one that was not reached. */
export class Coverage {
  /** Even its start pages are not all known. */
  lacksStarts = false;
  private readonly holes = new Set<number>();
  private readonly census = new Map<string, { type: string; pages: number; items: number }>();

  extendTrail(trail: Trail, page: LoadedPage): Trail {
    return { ...trail, via: [...trail.via.slice(-MAX_PATH_LENGTH), pageHash(page)] };
  }

  noteUnread(marks: number[]): void {
    if (this.holes.size <= MAX_UNREAD_PAGES) for (const mark of marks) this.holes.add(mark);
  }

  /** `marks` are those of the rows that this page could hide. */
  note({ values, views, outcome }: LoadedPage, route: Route, marks: number[]): void {
    // A page with nothing on it may be a block, or a redesign.
    const isWhole =
      outcome === 'noted' || (outcome === 'read' && values?.ended?.why !== 'limit' && !isEmptyPage(views, route));
    if (!isWhole) this.noteUnread(marks);
    if (outcome !== 'read' || !route.scope.lists.length) return;
    const { type } = route;
    const { pages = 0, items = 0 } = this.census.get(type) ?? {};
    this.census.set(type, {
      type,
      pages: pages + 1,
      items: views.reduce((sum, { lists }) => sum + (lists[0]?.length ?? 0), items),
    });
  }

  get summary(): Pick<TableSummary, 'holes' | 'census'> {
    const { lacksStarts: isOpen, holes, census } = this;
    return {
      holes: isOpen || holes.size > MAX_UNREAD_PAGES || (holes.size ? [...holes] : undefined),
      census: [...census.values()],
    };
  }
}

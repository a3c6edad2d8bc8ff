import type { ResolvedColumn } from '../../../page/propose/resolved-scopes';
import { type FlatView, liveNodeOf } from '../../../page/select/flat-view';
import type { PickTarget } from './pick-target';
import { narrowTarget, widenTarget } from './resize-target';

/** Remembers what each column was picked on, and where Wider began. It holds live nodes, since the view may be rebuilt. */
export class PickedNodes {
  private readonly byColumn = new Map<string, { target: PickTarget; origin: PickTarget }>();
  private first?: PickTarget;

  constructor(private readonly view: () => FlatView) {}

  /** What was clicked to make the list. */
  get anchor(): PickTarget | undefined {
    return this.first && this.view().toViewNode(this.first);
  }

  set anchor(target: PickTarget) {
    this.first = liveNodeOf(target);
  }

  keep(column: string, target: PickTarget, origin: PickTarget): void {
    this.byColumn.set(column, { target: liveNodeOf(target), origin: liveNodeOf(origin) });
  }

  /** The match of a column that the person has clicked, or else its first. */
  exampleOf(column: ResolvedColumn): Node | undefined {
    const picked = this.shown(column, 'target');
    const matches = column.matches.flat();
    return matches.find((match) => picked && match.contains(picked)) ?? matches[0];
  }

  /** Returns what a column would be picked on if it were made wider or narrower. */
  resized(
    column: ResolvedColumn,
    direction: 'wider' | 'narrower',
  ): { target: PickTarget; origin: PickTarget } | undefined {
    const origin = this.shown(column, 'origin');
    const matches = column.matches.flat() as PickTarget[];
    const from = matches.find((match) => origin && (match.contains(origin) || origin.contains(match))) ?? matches[0];
    const target = from && (direction === 'wider' ? widenTarget(from) : narrowTarget(from, origin));
    const staysInItem = target && column.roots.some((root) => root.contains(target) || !root.contains(from));
    return staysInItem ? { target, origin: origin ?? from } : undefined;
  }

  private shown({ field }: ResolvedColumn, which: 'target' | 'origin'): PickTarget | undefined {
    const pick = this.byColumn.get(field.name)?.[which];
    return pick && this.view().toViewNode(pick);
  }
}

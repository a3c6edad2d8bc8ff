import type { PlacedColumn } from '../../../page/propose/places';
import { realOf, type View } from '../../../page/select/flat-view';
import type { Target } from './locate';
import { narrower, wider } from './widen';

/** What each column was picked on, and where Wider began. It holds the page's own nodes, since a view may be made anew. */
export class Picks {
  private readonly byColumn = new Map<string, { target: Target; origin: Target }>();
  private first?: Target;

  constructor(private readonly view: () => View) {}

  /** What was clicked to make the list. */
  get anchor(): Target | undefined {
    return this.first && this.view().shown(this.first);
  }

  set anchor(target: Target) {
    this.first = realOf(target);
  }

  keep(column: string, target: Target, origin: Target): void {
    this.byColumn.set(column, { target: realOf(target), origin: realOf(origin) });
  }

  /** The match of a column that the person has clicked, or else its first. */
  exampleOf(column: PlacedColumn): Node | undefined {
    const picked = this.shown(column, 'target');
    const matches = column.matches.flat();
    return matches.find((match) => picked && match.contains(picked)) ?? matches[0];
  }

  /** What a column would be picked on, were it made wider or narrower. */
  resized(column: PlacedColumn, way: 'wider' | 'narrower'): { target: Target; origin: Target } | undefined {
    const origin = this.shown(column, 'origin');
    const matches = column.matches.flat() as Target[];
    const from = matches.find((match) => origin && (match.contains(origin) || origin.contains(match))) ?? matches[0];
    const target = from && (way === 'wider' ? wider(from) : narrower(from, origin));
    const staysInItem = target && column.roots.some((root) => root.contains(target) || !root.contains(from));
    return staysInItem ? { target, origin: origin ?? from } : undefined;
  }

  private shown({ field }: PlacedColumn, which: 'target' | 'origin'): Target | undefined {
    const pick = this.byColumn.get(field.name)?.[which];
    return pick && this.view().shown(pick);
  }
}

import { shareOf } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import { readsText } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { elementOf } from '../../dom/traversal';
import { commonestKind, kindOf, type ValueKind } from '../../dom/value-kind';
import { select } from '../../select/select';
import { columnHeaderOf } from '../../select/table-header';
import { unionSelector } from '../../selector-gen/combine';
import { readableMatches, readValue } from '../../values/read-value';
import type { SlotValue } from './slots';

type Values = (string | null)[];

export interface SampledColumn {
  field: Field;
  /** The value in each sampled item. */
  values: Values;
  nodes: Node[][];
  /** The column's position within an item. The title's is negative. */
  position: number;
}

/** The columns chosen so far, with their values in a sample of the list's items. */
export class ColumnSet {
  readonly columns: SampledColumn[] = [];
  private readonly following: Map<Element, Element | undefined>;

  constructor(
    readonly items: Element[],
    all: Element[],
    private readonly base: string,
  ) {
    this.following = new Map(all.map((item, i) => [item, all[i + 1]]));
  }

  read(field: Field, position: number): SampledColumn {
    const matches = (item: Element) =>
      readableMatches(select(item, selectorOf(field), this.following.get(item)), field.read);
    const nodes = this.items.map((item) => matches(item).slice(0, field.all ? undefined : 1));
    const values = nodes.map(
      (each) => each.flatMap((node) => readValue(node, field.read, this.base) ?? []).join('\n') || null,
    );
    return { field, nodes, values, position };
  }

  remove(columns: SampledColumn[]): void {
    for (const column of columns) this.columns.splice(this.columns.indexOf(column), 1);
  }

  named(name: string): SampledColumn[] {
    return this.columns.filter(({ field }) => field.name === name);
  }

  hasValue({ target, item }: SlotValue): boolean {
    return this.columns.some(({ nodes }) => nodes[this.items.indexOf(item)]?.includes(target));
  }

  /** True if the value is already part of a column's text. */
  covers({ target, item }: SlotValue): boolean {
    const at = this.items.indexOf(item);
    return this.columns.some(
      ({ nodes, field }) => readsText(field.read) && nodes[at]?.some((node) => node.contains(target)),
    );
  }

  /**
   * Adds another field's selector to a column to fill its gaps, unless that would change a value that it already has.
   */
  widen(column: SampledColumn, { selector, read }: Field): void {
    const both = column.field.read === read && unionSelector(column.field.selector, selector);
    if (!both) return;
    const merged = this.read({ ...column.field, selector: both }, column.position);
    const gains = merged.values.some((value, i) => value && !column.values[i]);
    if (gains && column.values.every((value, i) => !value || value === merged.values[i])) Object.assign(column, merged);
  }

  /** True if the values mostly repeat a column or a part of it, as "Add Blue Mug to cart" repeats the title. */
  duplicates(values: Values): boolean {
    const normalize = (text: string) => text.replace(/\s+/g, '').toLowerCase();
    const pairsWith = ({ values: others }: SampledColumn) =>
      values.flatMap((value, i) => (value ? [[normalize(value), normalize(others[i] ?? '')]] : []));
    return this.columns.some((column) => {
      const isTitle = column.position < 0;
      const same = ([mine = '', theirs = '']: string[]) =>
        mine === theirs ||
        (!!theirs && isTitle && mine.includes(theirs) && mine.length < theirs.length + 30) ||
        (mine.length > 3 && theirs.includes(mine) && mine.length > 0.6 * theirs.length);
      return shareOf(pairsWith(column), same) > 0.8;
    });
  }
}

/**
 * True if a column's values are of one kind. Words such as "Sold out" may stand among prices, but prices among dates
 * mean that the selector is wrong.
 */
export function hasConsistentKind({ values, nodes, field }: SampledColumn): boolean {
  const first = nodes.flat()[0];
  if (field.read === 'image' || field.all || (first && columnHeaderOf(elementOf(first)))) return true;
  const texts = values.filter((value) => value !== null);
  const kind = commonestKind(texts);
  const share = (wanted?: ValueKind) => shareOf(texts, (text) => kindOf(text) === wanted);
  return share(kind) >= 0.8 || (kind === 'words' ? share(kind) > 0.5 : share(kind) + share('words') >= 0.9);
}

import { shareOf } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import { readsText } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { elementOf } from '../../dom/traversal';
import { kindOf, type ValueKind } from '../../dom/value-kind';
import { select } from '../../select/select';
import { columnHeaderOf } from '../../select/table-header';
import { unionSelector } from '../../selector-gen/combine';
import { readableMatches, readValue } from '../../values/read-value';
import { commonestKind } from './rank-slots';
import type { SlotValue } from './slots';

type Values = (string | null)[];

export interface SampledColumn {
  field: Field;
  /** For each of the items read. */
  values: Values;
  nodes: Node[][];
  /** Where it stands in an item. The title's is below 0. */
  position: number;
}

/** The columns chosen so far, with what each gives in some of the list's items. */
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

  read(field: Field, place: number): SampledColumn {
    const matches = (item: Element) =>
      readableMatches(select(item, selectorOf(field), this.following.get(item)), field.read);
    const nodes = this.items.map((item) => matches(item).slice(0, field.all ? undefined : 1));
    const values = nodes.map(
      (each) => each.flatMap((node) => readValue(node, field.read, this.base) ?? []).join('\n') || null,
    );
    return { field, nodes, values, position: place };
  }

  named(name: string): SampledColumn[] {
    return this.columns.filter(({ field }) => field.name === name);
  }

  hasValue({ target, item }: SlotValue): boolean {
    return this.columns.some(({ nodes }) => nodes[this.items.indexOf(item)]?.includes(target));
  }

  /** The value is a part of a column's text. */
  covers({ target, item }: SlotValue): boolean {
    const at = this.items.indexOf(item);
    return this.columns.some(
      ({ nodes, field }) => readsText(field.read) && nodes[at]?.some((node) => node.contains(target)),
    );
  }

  /** Lets a column take another field's values too, unless that would change one that it has. */
  widen(column: SampledColumn, { selector, read }: Field): void {
    const both = column.field.read === read && unionSelector(column.field.selector, selector);
    if (!both) return;
    const merged = this.read({ ...column.field, selector: both }, column.position);
    const gains = merged.values.some((value, i) => value && !column.values[i]);
    if (gains && column.values.every((value, i) => !value || value === merged.values[i])) Object.assign(column, merged);
  }

  /** The values say again what a column says, as "Add Blue Mug to cart" does, or a part of it. */
  duplicates(values: Values): boolean {
    const plain = (text: string) => text.replace(/\s+/g, '').toLowerCase();
    const pairsWith = ({ values: others }: SampledColumn) =>
      values.flatMap((value, i) => (value ? [[plain(value), plain(others[i] ?? '')]] : []));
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

/** A few words among prices, such as "Sold out", are part of a price column. Prices among dates are a wrong selector. */
export function hasConsistentKind({ values, nodes, field }: SampledColumn): boolean {
  const first = nodes.flat()[0];
  if (field.read === 'image' || field.all || (first && columnHeaderOf(elementOf(first)))) return true;
  const texts = values.filter((value) => value !== null);
  const kind = commonestKind(texts);
  const share = (wanted?: ValueKind) => shareOf(texts, (text) => kindOf(text) === wanted);
  return share(kind) >= 0.8 || (kind === 'words' ? share(kind) > 0.5 : share(kind) + share('words') >= 0.9);
}

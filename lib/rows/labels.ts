import { unpair } from '../extract/pairs';
import { META_COLUMNS } from '../recipe/field';
import type { Recipe } from '../recipe/schema';
import { columnsOf, fieldsIn } from '../recipe/scopes';
import { unusedName } from '../words';
import { type Cell, cellText, type Row } from './row';

/** The labels past these stay in their field's own column, as lines. */
const MOST_LABELS = 1000;

interface Block {
  /** Each column's name, by its label in lower case. */
  names: Map<string, string>;
  overflows: boolean;
  /** Some row had a label. */
  met?: boolean;
}

const pairsOf = (cell: Cell | undefined) => [cell ?? []].flat().map((raw) => unpair(String(raw)));

/** Gives each label of the `pairs` fields a column, in the order that the rows bring them. */
export class Labels {
  private readonly own: string[];
  private readonly taken: Set<string>;
  private readonly blocks = new Map<number, Block>();

  constructor(recipe: Recipe) {
    this.own = columnsOf(recipe);
    this.taken = new Set([...this.own, ...META_COLUMNS].map((name) => name.toLowerCase()));
    for (const { name, read } of Object.values(recipe.pages).flatMap(fieldsIn))
      if (read === 'pairs') this.blocks.set(this.own.indexOf(name), { names: new Map(), overflows: false });
  }

  get exist(): boolean {
    return this.blocks.size > 0;
  }

  meet(row: Row): void {
    for (const [at, block] of this.blocks) {
      for (const [label, value] of pairsOf(row[at])) {
        const key = label.toLowerCase();
        block.met = true;
        // A label that only says again what the column of its name says needs none of its own.
        if (this.taken.has(key) && this.repeats(row, key, value)) continue;
        if (!label || (!block.names.has(key) && block.names.size >= MOST_LABELS)) block.overflows = true;
        else if (!block.names.has(key)) {
          const name = this.taken.has(key) ? unusedName(`${label} (${this.own[at]})`, this.columns) : label;
          block.names.set(key, name);
          this.taken.add(name.toLowerCase());
        }
      }
    }
  }

  /** With the three that Gleaner adds. */
  get columns(): string[] {
    return [
      ...this.own.flatMap((name, at) => this.inPlaceOf(at, name, (names) => [...names.values()])),
      ...META_COLUMNS,
    ];
  }

  /** For each column that is a label's, the field that it comes from. */
  get origins(): [column: string, field: string][] {
    return [...this.blocks].flatMap(([at, { names }]) =>
      Array.from(names.values(), (name): [string, string] => [name, this.own[at] ?? '']),
    );
  }

  spread(row: Row): Row {
    if (!this.exist) return row;
    return row.flatMap((cell, at): Cell[] => {
      const block = this.blocks.get(at);
      if (!block) return [cell];
      const byLabel = Map.groupBy(pairsOf(cell), ([label]) =>
        block.names.has(label.toLowerCase()) ? label.toLowerCase() : '',
      );
      const others = byLabel.get('')?.filter(([label, value]) => !this.repeats(row, label.toLowerCase(), value));
      const rest = others?.length ? others.map((each) => each.filter(Boolean).join(': ')) : null;
      const under = (key: string) => [...new Set(byLabel.get(key)?.map(([, value]) => value))].join('\n') || null;
      return this.inPlaceOf<Cell>(at, rest, (names) => Array.from(names.keys(), under));
    });
  }

  private repeats(row: Row, key: string, value: string): boolean {
    return cellText(row[this.own.findIndex((name) => name.toLowerCase() === key)]) === value;
  }

  private inPlaceOf<T>(at: number, own: T, labelled: (names: Block['names']) => T[]): T[] {
    const block = this.blocks.get(at);
    return block?.met ? [...labelled(block.names), ...(block.overflows ? [own] : [])] : [own];
  }
}

import type { PageValues, ScopeValues, Value } from '../../core/model/values';
import type { ScopePlan } from '../../core/recipe/plan';
import type { Field } from '../../core/recipe/schema';

/** Gives the items at the top of a page the heading of the group that the page before left open. */
export class OpenGroups {
  /** The last heading of each column. It is null for good if the list began without one, as only a part of it is grouped. */
  private readonly headings = new Map<Field, Value>();

  fill(view: PageValues, { lists }: ScopePlan): PageValues {
    if (!lists.some(({ fields }) => fields.some(isHeading))) return view;
    return { ...view, lists: view.lists.map((items, i) => this.fillItems(items, lists[i]?.fields ?? [])) };
  }

  private fillItems(items: ScopeValues[], fields: Field[]): ScopeValues[] {
    const filled = items.map((item) => ({ ...item, fields: [...item.fields] }));
    for (const [at, field] of fields.entries()) {
      if (!isHeading(field) || !filled[0]) continue;
      const open = this.headings.has(field) ? this.headings.get(field) : filled[0].fields[at];
      for (const item of filled) {
        if (item.fields[at] !== null) break;
        item.fields[at] = open ?? null;
      }
      this.headings.set(field, (open && filled.at(-1)?.fields[at]) ?? null);
    }
    return filled;
  }
}

const isHeading = ({ read }: Field) => read === 'heading';

import type { Field } from '../../lib/core/recipe/schema';
import { Checkbox } from '../shared/controls/form-controls';

/** Lets the person choose which labels of a specification get a column. */
export function LabelChoice({
  labels,
  field,
  onChange,
}: {
  labels: string[];
  field: Field;
  onChange(to: Partial<Field>): void;
}) {
  const { except = [] } = field;
  function keep(label: string, on: boolean) {
    const others = on ? except.filter((each) => each !== label) : [...except, label];
    onChange({ except: others.length ? others : undefined });
  }
  return (
    <>
      <p class="soft">Each label gets a column, also those that only other pages have.</p>
      <fieldset class="readings row wrap" aria-label="Labels to keep">
        {[...new Set([...labels, ...except])].sort().map((label) => (
          <Checkbox key={label} on={!except.includes(label)} onChange={(on) => keep(label, on)}>
            {label}
          </Checkbox>
        ))}
      </fieldset>
    </>
  );
}

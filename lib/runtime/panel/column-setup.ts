import { unusedName } from '../../core/base/words';
import { currencyIn, endsOf } from '../../core/clean/amounts';
import type { Cleaning, Derived, Filter, Recipe, Rules } from '../../core/recipe/schema';
import { columnsOf, fieldsIn } from '../../core/recipe/scopes';
import { columnNamed } from '../../engine/rows/layout';
import { tidied } from '../../recipe-io/edit/changes';

const MOST_PARTS = 12;
const NO_RULES: Rules = { clean: undefined, type: undefined, locale: undefined, required: undefined, save: undefined };

/** All that a recipe does with one column after reading it. */
export interface ColumnSetup {
  rules: Rules;
  /** The columns that are made of it. */
  made: Derived[];
  filters: Filter[];
  isUnique: boolean;
}

const isMadeOf = (name: string) => (each: Derived) => each.from === name && each.name !== name;

export function setupOf(recipe: Recipe, name: string): ColumnSetup {
  const { clean, type, locale, required, save } = columnNamed(recipe, name).rules;
  return {
    rules: { clean, type, locale, required, save },
    made: recipe.derived?.filter(isMadeOf(name)) ?? [],
    filters: recipe.filters?.filter(({ column }) => column === name) ?? [],
    isUnique: !!recipe.unique?.includes(name),
  };
}

/** A column without a field, such as a label's, keeps its rules as a derived one of its own name. */
export function withRules(recipe: Recipe, name: string, change: Rules): Recipe {
  const [pages, derived] = [structuredClone(recipe.pages), structuredClone(recipe.derived ?? [])];
  const own = derived.filter((each) => each.name === name);
  const holders = own.length
    ? own
    : Object.values(pages)
        .flatMap(fieldsIn)
        .filter((each) => each.name === name);
  for (const holder of holders) Object.assign(holder, change);
  if (!holders.length) derived.push({ name, from: name, ...change });
  const says = ({ name: to, from, ...rules }: Derived) => to !== from || Object.values(rules).some(Boolean);
  return tidied({ ...recipe, pages, derived: derived.filter(says) });
}

export function withSetup(recipe: Recipe, name: string, { rules, made, filters, isUnique }: ColumnSetup): Recipe {
  const others = {
    ...recipe,
    derived: [...(recipe.derived ?? []).filter((each) => !isMadeOf(name)(each)), ...made],
    filters: [...(recipe.filters ?? []).filter(({ column }) => column !== name), ...filters],
    unique: [...(recipe.unique ?? []).filter((each) => each !== name), ...(isUnique ? [name] : [])],
  };
  return withRules(others, name, { ...NO_RULES, ...rules, clean: rules.clean?.length ? rules.clean : undefined });
}

/** The columns that could be made of one with these values: the ends of ranges, and the currency. */
export function offersFor(
  name: string,
  { rules }: ColumnSetup,
  texts: string[],
  taken: string[],
): Record<string, Derived[]> {
  const made = (step: Cleaning['do'], more?: Rules): Derived => ({
    name: unusedName(`${name} ${step}`, taken),
    from: name,
    clean: [{ do: step }],
    ...more,
  });
  const asNumber: Rules = { type: 'number', locale: rules.locale };
  const isAmount = (text: string) => rules.type === 'number' || !!currencyIn(text);
  return {
    ...(texts.some((text) => isAmount(text) && endsOf(text)) && {
      'Lowest and highest': [made('lowest', asNumber), made('highest', asNumber)],
    }),
    ...(texts.some(currencyIn) && { Currency: [made('currency')] }),
  };
}

/** As many as the values have parts. The last takes the rest, should a later value have more. */
export function partColumns(name: string, text: string, texts: string[], taken: string[]): Derived[] {
  const parts = text ? Math.min(MOST_PARTS, Math.max(2, ...texts.map((each) => each.split(text).length))) : 0;
  return Array.from({ length: parts }, (_, i) => ({
    name: unusedName(`${name} ${i + 1}`, taken),
    from: name,
    clean: [{ do: 'part', text, part: i + 1, ...(i === parts - 1 && { rest: true }) }],
  }));
}

export const PLACES = { _start: 'start address', _page: 'page number', _position: 'position' };

/** With or without the column that says where each row stood. */
export function withPlace(recipe: Recipe, from: string, on: boolean): Recipe {
  const name = unusedName(PLACES[from as keyof typeof PLACES], columnsOf(recipe));
  const added: Derived[] = on ? [{ name, from, ...(from !== '_start' && { type: 'number' }) }] : [];
  return tidied({ ...recipe, derived: [...(recipe.derived ?? []).filter((each) => each.from !== from), ...added] });
}

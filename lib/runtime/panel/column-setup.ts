import { unusedName } from '../../core/base/text';
import { rangeEndsOf } from '../../core/clean/amount-ranges';
import { currencyIn } from '../../core/clean/currency';
import type { CleaningStep, ColumnRules, DerivedColumn, Recipe, RowFilter } from '../../core/recipe/schema';
import { columnsOf, fieldsIn } from '../../core/recipe/scopes';
import { tableColumnNamed } from '../../engine/rows/table-column';
import { pruneRecipe } from '../../recipe-io/edit/changes';

const MAX_PARTS = 12;
const NO_RULES: ColumnRules = {
  clean: undefined,
  type: undefined,
  locale: undefined,
  required: undefined,
  save: undefined,
};

/** All that a recipe does with one column after reading it. */
export interface ColumnSetup {
  rules: ColumnRules;
  /** The columns that are derived from this one. */
  derived: DerivedColumn[];
  filters: RowFilter[];
  isUnique: boolean;
}

const isMadeOf = (name: string) => (each: DerivedColumn) => each.from === name && each.name !== name;

export function columnSetupOf(recipe: Recipe, name: string): ColumnSetup {
  const { clean, type, locale, required, save } = tableColumnNamed(recipe, name).rules;
  return {
    rules: { clean, type, locale, required, save },
    derived: recipe.derived?.filter(isMadeOf(name)) ?? [],
    filters: recipe.filters?.filter(({ column }) => column === name) ?? [],
    isUnique: !!recipe.unique?.includes(name),
  };
}

/** A column without a field, such as a label's, keeps its rules as a derived one of its own name. */
export function withColumnRules(recipe: Recipe, name: string, change: ColumnRules): Recipe {
  const [pages, derived] = [structuredClone(recipe.pages), structuredClone(recipe.derived ?? [])];
  const own = derived.filter((each) => each.name === name);
  const holders = own.length
    ? own
    : Object.values(pages)
        .flatMap(fieldsIn)
        .filter((each) => each.name === name);
  for (const holder of holders) Object.assign(holder, change);
  if (!holders.length) derived.push({ name, from: name, ...change });
  const hasEffect = ({ name: to, from, ...rules }: DerivedColumn) => to !== from || Object.values(rules).some(Boolean);
  return pruneRecipe({ ...recipe, pages, derived: derived.filter(hasEffect) });
}

export function withColumnSetup(
  recipe: Recipe,
  name: string,
  { rules, derived, filters, isUnique }: ColumnSetup,
): Recipe {
  const others = {
    ...recipe,
    derived: [...(recipe.derived ?? []).filter((each) => !isMadeOf(name)(each)), ...derived],
    filters: [...(recipe.filters ?? []).filter(({ column }) => column !== name), ...filters],
    unique: [...(recipe.unique ?? []).filter((each) => each !== name), ...(isUnique ? [name] : [])],
  };
  return withColumnRules(others, name, { ...NO_RULES, ...rules, clean: rules.clean?.length ? rules.clean : undefined });
}

/** Returns the columns that could be derived from these values: the ends of ranges, and the currency. */
export function suggestDerivedColumns(
  name: string,
  { rules }: ColumnSetup,
  texts: string[],
  taken: string[],
): Record<string, DerivedColumn[]> {
  const derivedBy = (step: CleaningStep['do'], more?: ColumnRules): DerivedColumn => ({
    name: unusedName(`${name} ${step}`, taken),
    from: name,
    clean: [{ do: step }],
    ...more,
  });
  const asNumber: ColumnRules = { type: 'number', locale: rules.locale };
  const isAmount = (text: string) => rules.type === 'number' || !!currencyIn(text);
  return {
    ...(texts.some((text) => isAmount(text) && rangeEndsOf(text)) && {
      'Lowest and highest': [derivedBy('lowest', asNumber), derivedBy('highest', asNumber)],
    }),
    ...(texts.some(currencyIn) && { Currency: [derivedBy('currency')] }),
  };
}

/** Returns a column for each part of the values. The last takes the rest, in case a later value has more parts. */
export function splitColumns(name: string, text: string, texts: string[], taken: string[]): DerivedColumn[] {
  const parts = text ? Math.min(MAX_PARTS, Math.max(2, ...texts.map((each) => each.split(text).length))) : 0;
  return Array.from({ length: parts }, (_, i) => ({
    name: unusedName(`${name} ${i + 1}`, taken),
    from: name,
    clean: [{ do: 'part', text, part: i + 1, ...(i === parts - 1 && { rest: true }) }],
  }));
}

export const POSITION_COLUMN_LABELS = { _start: 'start address', _page: 'page number', _position: 'position' };

/** Adds or removes a column that says where each row stood. */
export function withPositionColumn(recipe: Recipe, from: string, on: boolean): Recipe {
  const name = unusedName(POSITION_COLUMN_LABELS[from as keyof typeof POSITION_COLUMN_LABELS], columnsOf(recipe));
  const added: DerivedColumn[] = on ? [{ name, from, ...(from !== '_start' && { type: 'number' }) }] : [];
  return pruneRecipe({
    ...recipe,
    derived: [...(recipe.derived ?? []).filter((each) => each.from !== from), ...added],
  });
}

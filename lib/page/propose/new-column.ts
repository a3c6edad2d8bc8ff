import { count, shorten, unusedName } from '../../core/base/words';
import type { Field, PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { columnFor } from '../detect/columns/column';
import { meansList } from '../detect/lists/is-list';
import { type Repeat, repeatsAround } from '../detect/lists/items';
import { baseOf } from '../dom/link';
import { elementOf } from '../dom/tree';
import { selectElements } from '../select/select';
import { listSelector } from '../selector-gen/list-selector';
import { readValue } from '../values/read-value';
import { withoutField } from './edit-page';
import type { Home } from './home';
import { changeScope, matchesIn, type PlacedScope } from './places';
import { asOther, nothing, type PickContext, type Proposal } from './proposal';

/** A column in a scope that the recipe already has. */
export function columnIn(home: Home, target: Element | Text, context: PickContext): Proposal {
  return withField(home, columnFor(target, home.root, home.roots), target, context);
}

export function withField(home: PlacedScope, found: Field, target: Node, context: PickContext): Proposal {
  const field = named(found, context);
  const inPlace = home.scope.fields?.some(({ name }) => name === field.name);
  const page = changeScope(context.page, home.path, (scope) => {
    const fields = scope.fields ?? [];
    scope.fields = inPlace ? fields.map((each) => (each.name === field.name ? field : each)) : [...fields, field];
  });
  return taking(field, target, matchesIn(home.roots, field).flat(), withoutField(page, field.name, home.path), context);
}

/** A click outside any list: it starts one, or takes a value of the page itself. */
export function firstColumn(target: Element | Text, home: Home, context: PickContext): Proposal {
  const { page, opened } = context;
  const repeats = repeatsAround(elementOf(target));
  const [likeliest] = repeats;
  const hasColumns = fieldsIn(page).length > 0;
  // Beside another list, only items with several parts are taken for a second one.
  const listed =
    likeliest && (!page.lists?.length || likeliest.parts >= 2) && meansList(target, likeliest, { opened, hasColumns });
  const single = () => columnIn(home, target, context);
  const asList = (repeat: Repeat) => newList(target, repeat, home, context);
  const others = () => [
    ...repeats
      .slice(listed ? 1 : 0, listed ? 2 : 1)
      .flatMap((repeat) =>
        asOther(`A row for each of the ${repeat.items.length.toLocaleString('en')}`, asList(repeat)),
      ),
    ...(listed ? asOther('Only this one', single()) : []),
  ];
  return { ...(listed ? asList(likeliest) : single()), others };
}

export function newList(
  target: Element | Text,
  { item, items }: Pick<Repeat, 'item' | 'items'>,
  page: PlacedScope,
  context: PickContext,
): Proposal {
  const selector = listSelector(items, item);
  const roots = selectElements(context.document, selector);
  return listIn(page, { selector, items: roots }, columnFor(target, item, roots), target, context);
}

/** Adds a list with its first column to a scope. */
export function listIn(
  { path, scope }: PlacedScope,
  { selector, items }: { selector: string; items: Element[] },
  found: Field,
  target: Node,
  context: PickContext,
): Proposal {
  const field = named(found, context);
  const lists = [...(scope.lists ?? []), { selector, fields: [field] }];
  const page = changeScope(context.page, path, (changed) => Object.assign(changed, { lists }));
  return taking(
    field,
    target,
    matchesIn(items, field).flat(),
    withoutField(page, field.name, [...path, lists.length - 1]),
    context,
  );
}

function named(field: Field, { aim, names, page }: PickContext): Field {
  if (aim.at !== 'repick') return { ...field, name: unusedName(field.name, names) };
  const type = fieldsIn(page).find(({ name }) => name === aim.name)?.type;
  return { ...field, name: aim.name, ...(type && { type }) };
}

function taking(field: Field, target: Node, matches: Node[], page: PageType, context: PickContext): Proposal {
  const own = matches.find((match) => match.contains(target)) ?? target;
  const value = readValue(own, field.read, baseOf(context.document, context.url));
  if (!value) return nothing('Nothing to take here. Try Wider.');
  const plural =
    /^[a-z ]*[a-rt-xz]$/.test(field.name) && !/(ch|sh|x)$/.test(field.name) ? `${field.name}s` : `× ${field.name}`;
  const shown = field.read === 'image' || field.read === 'link' ? value.replace(/^.*\/(?=.)/, '…/') : value;
  const says = `${context.aim.at === 'repick' ? 'Picked' : 'Added'} “${field.name}”${context.aim.at === 'repick' ? ' again' : ''}.`;
  return {
    effect: 'take',
    label: `${count(matches.length, field.name, plural)}, ${shorten(shown, 48)}`,
    matches,
    edit: { page, column: field.name, says },
  };
}

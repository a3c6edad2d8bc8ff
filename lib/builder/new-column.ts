import { columnFor } from '../detect/column';
import { meansList } from '../detect/is-list';
import { type Repeat, repeatsAround } from '../detect/items';
import { baseOf } from '../extract/link';
import { readValue } from '../extract/read-value';
import type { Field, PageType } from '../recipe/schema';
import { fieldsIn } from '../recipe/scopes';
import { selectElements } from '../select/select';
import { elementOf } from '../select/tree';
import { listSelector } from '../select/write/list-selector';
import { count, shorten, unusedName } from '../words';
import { withoutField } from './edit-page';
import type { Home } from './home';
import { changeScope, matchesIn } from './places';
import { type Edit, nothing, type PickContext, type Proposal } from './proposal';

/** A column in a scope that the recipe already has. */
export function columnIn(home: Home, target: Element | Text, context: PickContext): Proposal {
  const field = named(columnFor(target, home.root, home.roots), context);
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
  const listed =
    likeliest && !page.lists?.length && meansList(target, likeliest, { opened, hasColumns: fieldsIn(page).length > 0 });
  const single = () => columnIn(home, target, context);
  const as = (says: string, { edit }: Proposal): Edit[] => (edit ? [{ ...edit, says }] : []);
  const others = () => [
    ...repeats
      .slice(listed ? 1 : 0, listed ? 2 : 1)
      .flatMap((repeat) => as(`${count(repeat.items.length, 'row')} instead`, newList(target, repeat, context))),
    ...(listed ? as('Only this one', single()) : []),
  ];
  return { ...(listed ? newList(target, likeliest, context) : single()), others };
}

function newList(target: Element | Text, { item, items }: Repeat, context: PickContext): Proposal {
  const selector = listSelector(items, item);
  const roots = selectElements(context.document, selector);
  const field = named(columnFor(target, item, roots), context);
  const lists = [...(context.page.lists ?? []), { selector, fields: [field] }];
  const page = withoutField({ ...context.page, lists }, field.name, [lists.length - 1]);
  return taking(field, target, matchesIn(roots, field).flat(), page, context);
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

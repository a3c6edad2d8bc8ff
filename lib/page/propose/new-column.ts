import { count, shorten, unusedName } from '../../core/base/text';
import type { Field, PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { inferField } from '../detect/columns/infer-field';
import { clickMeansList } from '../detect/lists/list-intent';
import { type Repeat, repeatsAround } from '../detect/lists/repeats';
import { baseUrlOf } from '../dom/link';
import { elementOf } from '../dom/traversal';
import { selectElements } from '../select/select';
import { listSelector } from '../selector-gen/list-selector';
import { readValue } from '../values/read-value';
import { changeScope, withoutField } from './edit-page';
import type { EnclosingScope } from './enclosing-scope';
import { asAlternative, noProposal, type PickContext, type PickProposal } from './proposal';
import { matchesPerRoot, type ResolvedScope } from './resolved-scopes';

/** Proposes a column in a scope that the recipe already has. */
export function proposeColumn(enclosing: EnclosingScope, target: Element | Text, context: PickContext): PickProposal {
  return proposeField(enclosing, inferField(target, enclosing.root, enclosing.roots), target, context);
}

export function proposeField(enclosing: ResolvedScope, found: Field, target: Node, context: PickContext): PickProposal {
  const field = withFinalName(found, context);
  const inPlace = enclosing.scope.fields?.some(({ name }) => name === field.name);
  const page = changeScope(context.page, enclosing.path, (scope) => {
    const fields = scope.fields ?? [];
    scope.fields = inPlace ? fields.map((each) => (each.name === field.name ? field : each)) : [...fields, field];
  });
  return fieldProposal(
    field,
    target,
    matchesPerRoot(enclosing.roots, field).flat(),
    withoutField(page, field.name, enclosing.path),
    context,
  );
}

/** Proposes a new list or a page-level column, for a click outside every list. */
export function proposeListOrPageColumn(
  target: Element | Text,
  enclosing: EnclosingScope,
  context: PickContext,
): PickProposal {
  const { page, isDetailPage } = context;
  const repeats = repeatsAround(elementOf(target));
  const [likeliest] = repeats;
  const hasColumns = fieldsIn(page).length > 0;
  // If the page type already has a list, only items with several parts start a second one.
  const listed =
    likeliest &&
    (!page.lists?.length || likeliest.meanParts >= 2) &&
    clickMeansList(target, likeliest, { isDetailPage, hasColumns });
  const single = () => proposeColumn(enclosing, target, context);
  const asList = (repeat: Repeat) => proposeNewList(target, repeat, enclosing, context);
  const alternatives = () => [
    ...repeats
      .slice(listed ? 1 : 0, listed ? 2 : 1)
      .flatMap((repeat) =>
        asAlternative(`A row for each of the ${repeat.items.length.toLocaleString('en')}`, asList(repeat)),
      ),
    ...(listed ? asAlternative('Only this one', single()) : []),
  ];
  return { ...(listed ? asList(likeliest) : single()), alternatives };
}

export function proposeNewList(
  target: Element | Text,
  { item, items }: Pick<Repeat, 'item' | 'items'>,
  page: ResolvedScope,
  context: PickContext,
): PickProposal {
  const selector = listSelector(items, item);
  const roots = selectElements(context.document, selector);
  return proposeListIn(page, { selector, items: roots }, inferField(target, item, roots), target, context);
}

/** Proposes a new list in a scope, with its first column. */
export function proposeListIn(
  { path, scope }: ResolvedScope,
  { selector, items }: { selector: string; items: Element[] },
  found: Field,
  target: Node,
  context: PickContext,
): PickProposal {
  const field = withFinalName(found, context);
  const lists = [...(scope.lists ?? []), { selector, fields: [field] }];
  const page = changeScope(context.page, path, (changed) => Object.assign(changed, { lists }));
  return fieldProposal(
    field,
    target,
    matchesPerRoot(items, field).flat(),
    withoutField(page, field.name, [...path, lists.length - 1]),
    context,
  );
}

function withFinalName(field: Field, { aim, columnNames, page }: PickContext): Field {
  if (aim.at !== 'repick') return { ...field, name: unusedName(field.name, columnNames) };
  const type = fieldsIn(page).find(({ name }) => name === aim.name)?.type;
  return { ...field, name: aim.name, ...(type && { type }) };
}

function fieldProposal(
  field: Field,
  target: Node,
  matches: Node[],
  page: PageType,
  context: PickContext,
): PickProposal {
  const own = matches.find((match) => match.contains(target)) ?? target;
  const value = readValue(own, field.read, baseUrlOf(context.document, context.url));
  if (!value) return noProposal('Nothing to take here. Try Wider.');
  const plural =
    /^[a-z ]*[a-rt-xz]$/.test(field.name) && !/(ch|sh|x)$/.test(field.name) ? `${field.name}s` : `× ${field.name}`;
  const shown = field.read === 'image' || field.read === 'link' ? value.replace(/^.*\/(?=.)/, '…/') : value;
  const message = `${context.aim.at === 'repick' ? 'Picked' : 'Added'} “${field.name}”${context.aim.at === 'repick' ? ' again' : ''}.`;
  return {
    effect: 'take',
    label: `${count(matches.length, field.name, plural)}, ${shorten(shown, 48)}`,
    matches,
    edit: { page, column: field.name, message },
  };
}

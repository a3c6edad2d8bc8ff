import { sample } from '../../core/base/collections';
import { count, shorten, unusedName } from '../../core/base/text';
import { selectorOf } from '../../core/recipe/field';
import { readsAs, readsPart } from '../../core/recipe/read';
import type { Field, PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { inferColumnType } from '../detect/columns/column-type';
import { clickMeansList } from '../detect/lists/list-intent';
import { isPagerBeside } from '../detect/lists/list-weight';
import { recordSelector } from '../detect/lists/record-selector';
import { type Repeat, repeatsAround } from '../detect/lists/repeats';
import { inferPaging } from '../detect/paging/infer-paging';
import { findNextLink } from '../detect/paging/next-page';
import { baseUrlOf } from '../dom/link';
import { elementOf, type QueryRoot } from '../dom/traversal';
import { lineSourceOf } from '../select/line-rows';
import { select, selectElements } from '../select/select';
import { isSecretControl } from '../values/form-value';
import { firstValue, readValue } from '../values/read-value';
import { clickedField } from './clicked-field';
import { changeScope, withoutField } from './edit-page';
import type { EnclosingScope } from './enclosing-scope';
import { linesAround } from './line-picks';
import { lonePostAround } from './lone-post';
import { asAlternative, noProposal, type PickContext, type PickProposal } from './proposal';
import { matchesPerRoot, type ResolvedScope } from './resolved-scopes';

const MAX_TYPED_VALUES = 24;

/** Proposes a column in a scope that the recipe already has. */
export function proposeColumn(enclosing: EnclosingScope, target: Element | Text, context: PickContext): PickProposal {
  return proposeField(enclosing, clickedField(target, enclosing.root, enclosing.roots, context), target, context);
}

export function proposeField(enclosing: ResolvedScope, found: Field, target: Node, context: PickContext): PickProposal {
  const field = withFinalName(withPriceType(found, enclosing.roots, context), context);
  const inPlace = enclosing.scope.fields?.some(({ name }) => name === field.name);
  const page = changeScope(context.page, enclosing.path, (scope) => {
    const fields = scope.fields ?? [];
    scope.fields = inPlace ? fields.map((each) => (each.name === field.name ? field : each)) : [...fields, field];
  });
  return fieldProposal(field, target, enclosing.roots, withoutField(page, field.name, enclosing.path), context);
}

/** Proposes a new list or a page-level column, for a click outside every list. */
export function proposeListOrPageColumn(
  target: Element | Text,
  enclosing: EnclosingScope,
  context: PickContext,
): PickProposal {
  const { page, isDetailPage } = context;
  const lines = linesAround(target);
  const asLines = () => lines && proposeNewList(lines.cell, lines, enclosing, context);
  if (lines?.isRegular) {
    const whole = () => proposeColumn(enclosing, lineSourceOf(target)?.host as Element, context);
    return { ...(asLines() as PickProposal), alternatives: () => asAlternative('All the lines as one text', whole()) };
  }
  const repeats = [...(isDetailPage ? lonePostAround(elementOf(target)) : []), ...repeatsAround(elementOf(target))];
  const [likeliest] = repeats;
  const hasColumns = fieldsIn(page).length > 0;
  // If the page type already has a list, only items with several parts start a second one.
  const listed =
    likeliest &&
    (!page.lists?.length || likeliest.meanParts >= 2) &&
    (likeliest.items.length === 1 || clickMeansList(target, likeliest, { isDetailPage, hasColumns }));
  const single = () => proposeColumn(enclosing, target, context);
  const asList = (repeat: Repeat) =>
    withOwnNext(proposeNewList(target, repeat, enclosing, context), repeat.items, context);
  const alternatives = () => [
    ...repeats
      .slice(listed ? 1 : 0, listed ? 2 : 1)
      .flatMap((repeat) =>
        asAlternative(`A row for each of the ${repeat.items.length.toLocaleString('en')}`, asList(repeat)),
      ),
    ...(listed ? asAlternative('Only this one', single()) : []),
    ...(lines
      ? asAlternative(`A row for each of the ${lines.items.length.toLocaleString('en')} lines`, asLines())
      : []),
  ];
  return { ...(listed ? asList(likeliest) : single()), alternatives };
}

/** Adds the Next that stands beside a new list on an opened page, such as a thread's. */
function withOwnNext(
  proposal: PickProposal,
  items: Element[],
  { document, url, page, isDetailPage }: PickContext,
): PickProposal {
  const { edit } = proposal;
  const control = edit && isDetailPage && !page.next && !page.onlyThisPage && findNextLink(document, url)?.control;
  if (!edit || !control || !isPagerBeside(control, items)) return proposal;
  return { ...proposal, edit: { ...edit, page: { ...edit.page, next: inferPaging(control, url) } } };
}

export function proposeNewList(
  target: Element | Text,
  { item, items }: Pick<Repeat, 'item' | 'items'>,
  page: ResolvedScope,
  context: PickContext,
): PickProposal {
  const selector = recordSelector(items, item);
  const roots = selectElements(context.document, selector);
  return proposeListIn(page, { selector, items: roots }, clickedField(target, item, roots, context), target, context);
}

/** Proposes a new list in a scope, with its first column. */
export function proposeListIn(
  { path, scope }: ResolvedScope,
  { selector, items }: { selector: string; items: Element[] },
  found: Field,
  target: Node,
  context: PickContext,
): PickProposal {
  const field = withFinalName(withPriceType(found, items, context), context);
  const lists = [...(scope.lists ?? []), { selector, fields: [field] }];
  const page = changeScope(context.page, path, (changed) => Object.assign(changed, { lists }));
  return fieldProposal(field, target, items, withoutField(page, field.name, [...path, lists.length - 1]), context);
}

/** Gives a picked price the type that an offered one gets. */
function withPriceType(field: Field, roots: QueryRoot[], { document }: PickContext): Field {
  if (!readsAs(field.read, 'price', 'current-price', 'old-price')) return field;
  const values = matchesPerRoot(sample(roots, MAX_TYPED_VALUES), field).map((matches) =>
    firstValue(matches, field.read, ''),
  );
  return { ...field, ...inferColumnType(field, values, document.documentElement.lang) };
}

function withFinalName(field: Field, { aim, columnNames, page }: PickContext): Field {
  if (aim.at !== 'repick') return { ...field, name: unusedName(field.name, columnNames) };
  const type = fieldsIn(page).find(({ name }) => name === aim.name)?.type;
  return { ...field, name: aim.name, ...(type && { type }) };
}

function fieldProposal(
  field: Field,
  target: Node,
  roots: QueryRoot[],
  page: PageType,
  context: PickContext,
): PickProposal {
  const matches = matchesPerRoot(roots, field).flat();
  const holders = readsPart(field.read) ? roots.flatMap((root) => select(root, selectorOf(field))) : matches;
  const own =
    holders.find((match) => match.contains(target)) ?? (field.read === 'value' ? matches[0] : undefined) ?? target;
  if (own instanceof Element && field.read === 'value' && isSecretControl(own))
    return noProposal('Gleaner does not read passwords');
  // A form's empty field is filled in other records.
  const value =
    readValue(own, field.read, baseUrlOf(context.document, context.url)) ?? (field.read === 'value' && 'empty here');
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

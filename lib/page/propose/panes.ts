import { count, unusedName } from '../../core/base/text';
import { META_COLUMNS, selectorOf } from '../../core/recipe/field';
import type { Field, List } from '../../core/recipe/schema';
import { detectPaneFields, inferPaneField } from '../detect/single/pane-fields';
import { elementOf, isInsideAny } from '../dom/traversal';
import { ScopeReader } from '../extract/scope-reader';
import { openPanes, paneContentOf, selectInPane } from '../select/panes';
import { selectElements } from '../select/select';
import { fieldSelector } from '../selector-gen/field-selector';
import { paneSelector } from '../selector-gen/pane-selector';
import { changeScope } from './edit-page';
import { findEnclosingScope } from './enclosing-scope';
import { proposeField } from './new-column';
import { noProposal, type PageEdit, type PickContext, type PickProposal } from './proposal';
import { type ResolvedScope, resolveScopes } from './resolved-scopes';

/** Returns the control's item, and a function that makes the edit once a click has shown the pane that it opens. */
export function preparePaneEdit(control: Element, context: PickContext) {
  const { document, page, url, columnNames } = context;
  const { root, roots, path, scope } = findEnclosingScope(control, resolveScopes(page, [document]));
  if (path.length !== 1) return;
  const reveal = fieldSelector(control, root, roots).selector;
  const own = new ScopeReader(document, url).read(root, { fields: scope.fields }).fields.flat().map(String);

  function editFor(pane: Element, item: Element, items: Element[]): PageEdit {
    const read = new Set(
      scope.fields
        ?.flatMap((field) => (field.inPane ? [] : selectElements(item, selectorOf(field))))
        .filter((each) => pane.contains(each)),
    );
    const names = [...columnNames, ...META_COLUMNS];
    const isRead = (field: Field) => isInsideAny(elementOf(selectInPane(pane, field)[0] ?? pane), read);
    const isKnown = ({ selector }: Field) => scope.fields?.some((each) => each.inPane && each.selector === selector);
    const added = detectPaneFields(paneContentOf(pane), own, url)
      .filter((field) => !isKnown(field) && !isRead(field))
      .map((field): Field => {
        const name = unusedName(field.name, names);
        names.push(name);
        return { ...field, name, inPane: true };
      });
    if (!added.length && item.contains(pane) && !(scope as List).pane)
      return { page, message: 'The table has these values already, so a run need not open the items.' };
    const opening = { reveal, pane: paneSelector(pane, item, items), fields: [...(scope.fields ?? []), ...added] };
    return {
      page: changeScope(page, path, (list) => Object.assign(list, opening satisfies Partial<List>)),
      message: `The run will open each of the ${count(items.length || roots.length, 'item')}, read it and close it.`,
    };
  }
  return { item: root as Element, list: scope as List, editFor };
}

/** Proposes a column for a click in an open pane. Returns undefined for a click elsewhere. */
export function proposePaneColumn(
  target: Element | Text,
  scopes: ResolvedScope[],
  context: PickContext,
): PickProposal | undefined {
  const [item, pane] = [...openPanes].find(([, each]) => each.contains(target)) ?? [];
  const list = item && scopes.find(({ roots }) => roots.includes(item));
  if (!list || !pane || elementOf(target).closest('summary')) return;
  const taken = list.scope.fields?.find(
    (field) =>
      field.inPane &&
      selectInPane(pane, field)
        .slice(0, 1)
        .some((match) => match.contains(target)),
  );
  if (taken && context.aim.at === 'column') return noProposal(`“${taken.name}” has this already`);
  return proposeField(list, { ...inferPaneField(target, pane), inPane: true }, target, context);
}

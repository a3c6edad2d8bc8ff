import type { Field } from '../../core/recipe/schema';
import { groupFields } from '../detect/columns/group-fields';
import { findInnerList } from '../detect/lists/inner-list';
import { SITE_NAVIGATION } from '../detect/lists/list-intent';
import { HEADING_TAGS } from '../detect/signals/headings';
import { select } from '../select/select';
import { groupHeadingSelector } from '../selector-gen/group-heading';
import { clickedField } from './clicked-field';
import type { EnclosingScope } from './enclosing-scope';
import { proposeColumn, proposeField, proposeListIn } from './new-column';
import { asAlternative, type PickContext, type PickProposal } from './proposal';
import type { ResolvedScope } from './resolved-scopes';

// Lists can be grouped, as a menu is by section. The person may click either a heading or an item first.

/** Proposes a column that gives each item the heading of its group. */
export function proposeGroupHeading(
  element: Element,
  page: EnclosingScope,
  scopes: ResolvedScope[],
  context: PickContext,
): PickProposal | undefined {
  for (const list of element.closest(SITE_NAVIGATION) ? [] : scopes.slice(1)) {
    const items = list.roots as Element[];
    const isAround = ({ selector = '' }: Field) => items.some((item) => select(item, selector)[0]?.contains(element));
    const known = element.closest(`${HEADING_TAGS}, tr, dt, li`) ? groupFields(items).find(isAround) : undefined;
    const selector = known?.selector ?? groupHeadingSelector(element, items);
    if (!selector) continue;
    const proposal = proposeField(list, known ?? { name: 'group', selector }, element, context);
    return {
      ...proposal,
      alternatives: () => asAlternative('Only this one, on every row', proposeColumn(page, element, context)),
    };
  }
}

/** Proposes a column for a click inside an item, or a nested list if the item is a group. */
export function proposeColumnOrInnerList(
  enclosing: EnclosingScope,
  target: Element | Text,
  context: PickContext,
): PickProposal {
  const column = () => proposeColumn(enclosing, target, context);
  const nests = target instanceof Element && !enclosing.scope.lists && enclosing.root.contains(target);
  const find = () =>
    nests ? findInnerList(target, enclosing.root as Element, enclosing.roots as Element[]) : undefined;
  const inner = enclosing.scope.fields?.length === 1 ? find() : undefined;
  const nested = (list = inner ?? find()) =>
    list && proposeListIn(enclosing, list, clickedField(target, list.item, list.items, context), target, context);
  const asList = inner?.grouped && nested();
  if (asList) return { ...asList, alternatives: () => asAlternative('Only one for each row', column()) };
  const alternatives = () => {
    const list = inner ?? find();
    return list ? asAlternative(`A row for each of the ${list.items.length.toLocaleString('en')}`, nested(list)) : [];
  };
  return { ...column(), alternatives };
}

import { columnFor } from '../detect/columns/column';
import { innerList } from '../detect/lists/inner-list';
import { FURNITURE } from '../detect/lists/is-list';
import { groupHeadingSelector } from '../selector-gen/group-heading';
import type { Home } from './home';
import { columnIn, listIn, withField } from './new-column';
import type { PlacedScope } from './places';
import { asOther, type PickContext, type Proposal } from './proposal';

// Lists come in groups: a menu in sections, events by day. Either the heading or the item may be clicked first.

/** A click on a group's heading gives each item the heading above it. */
export function headingColumn(
  element: Element,
  page: Home,
  scopes: PlacedScope[],
  context: PickContext,
): Proposal | undefined {
  for (const list of element.closest(FURNITURE) ? [] : scopes.slice(1)) {
    const selector = groupHeadingSelector(element, list.roots as Element[]);
    if (!selector) continue;
    const proposal = withField(list, { name: 'group', selector }, element, context);
    return { ...proposal, others: () => asOther('Only this one, on every row', columnIn(page, element, context)) };
  }
}

/** A click inside an item takes a value of it, or where the item is a group, starts a list inside it. */
export function columnOrInnerList(home: Home, target: Element | Text, context: PickContext): Proposal {
  const column = () => columnIn(home, target, context);
  const nests = target instanceof Element && !home.scope.lists && home.root.contains(target);
  const find = () => (nests ? innerList(target, home.root as Element, home.roots as Element[]) : undefined);
  const inner = home.scope.fields?.length === 1 ? find() : undefined;
  const nested = (list = inner ?? find()) =>
    list && listIn(home, list, columnFor(target, list.item, list.items), target, context);
  const asList = inner?.grouped && nested();
  if (asList) return { ...asList, others: () => asOther('Only one for each row', column()) };
  const others = () => {
    const list = inner ?? find();
    return list ? asOther(`A row for each of the ${list.items.length.toLocaleString('en')}`, nested(list)) : [];
  };
  return { ...column(), others };
}

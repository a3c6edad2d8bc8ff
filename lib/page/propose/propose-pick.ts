import { readsAs, readsText } from '../../core/recipe/read';
import { expandToWholeValue } from '../detect/signals/whole-value';
import { withDomCache } from '../dom/dom-cache';
import { elementOf } from '../dom/traversal';
import { proposeMissedItems } from './add-items';
import { proposeMissedValue, proposeSecondLayout } from './add-value';
import { type EnclosingScope, findEnclosingScope } from './enclosing-scope';
import { proposeExclusion } from './exclude-match';
import { proposeColumnOrInnerList, proposeGroupHeading } from './groups';
import { proposeLink } from './links';
import { proposeColumn, proposeOutsideLists } from './new-column';
import { proposeNext, proposeTotal } from './paging';
import { asAlternative, type PickContext, type PickProposal } from './proposal';
import { type ResolvedColumn, type ResolvedScope, resolveColumns, resolveScopes } from './resolved-scopes';
import { proposeFrame, proposeReveal, proposeWait } from './tab-steps';
import { isLabelCell, proposePairs, proposeTable } from './whole-block';

/** Returns what a click on `target` would do, given the recipe so far. It changes nothing. */
export function proposePick(target: Element | Text, context: PickContext): PickProposal {
  const { alternatives: others, ...proposal } = withDomCache(() => proposeForMode(target, context));
  return { ...proposal, alternatives: others && (() => withDomCache(others)) };
}

function proposeForMode(target: Element | Text, context: PickContext): PickProposal {
  const { aim, document, page } = context;
  const element = elementOf(target);
  if (element.matches('iframe, frame')) return proposeFrame(element, context);
  if (aim.at === 'wait') return proposeWait(element, context);
  if (aim.at === 'next') return proposeNext(element, context);
  if (aim.at === 'total') return proposeTotal(target, context);
  const scopes = resolveScopes(page, [document]);
  const home = findEnclosingScope(element, scopes);
  if (aim.at === 'reveal') return proposeReveal(element, home, context);
  if (aim.at === 'link') return proposeLink(element, home, context);
  if (aim.at !== 'column') return proposeValue(target, home, scopes, context);
  const table = proposeTable(element, context);
  if (table) return table;
  // On a single-item page, a click on a label means its whole block. Elsewhere such a cell may be an item's title.
  const isAboutOne = !home.path.length && (context.opened || !!page.fields?.length);
  const pairs = isAboutOne && isLabelCell(target) && proposePairs(target, home, context);
  if (pairs)
    return {
      ...pairs,
      alternatives: () => asAlternative('Only this text', proposeValue(target, home, scopes, context)),
    };
  const value = proposeValue(target, home, scopes, context);
  if (value.effect !== 'take') return value;
  return {
    ...value,
    alternatives: () => [
      ...(value.alternatives?.() ?? []),
      ...asAlternative('A column for each label', proposePairs(target, home, context)),
    ],
  };
}

function proposeValue(
  target: Element | Text,
  home: EnclosingScope,
  scopes: ResolvedScope[],
  context: PickContext,
): PickProposal {
  const [{ aim }, element] = [context, elementOf(target)];
  const columns = resolveColumns(scopes).filter(({ field }) => field.selector);
  if (aim.at === 'column') {
    const taken = findColumnWith(target, columns, context.active);
    if (taken) return proposeExclusion(taken.column, taken.match, context);
    const added = home.path.length
      ? proposeMissedValue(target, home, columns, context)
      : (proposeGroupHeading(element, home, scopes, context) ??
        proposeMissedItems(target, home, columns, context) ??
        proposeSecondLayout(target, home, columns, context));
    if (added) return added;
    if (home.path.length) return proposeColumnOrInnerList(home, target, context);
  }
  return home.path.length
    ? proposeColumn(home, target, context)
    : (proposeGroupHeading(element, home, scopes, context) ?? proposeOutsideLists(target, home, context));
}

/** Returns the column that already has this value. */
function findColumnWith(target: Element | Text, columns: ResolvedColumn[], active?: string) {
  const isTarget = (match: Node, read = 'text') => {
    if (match === target) return !!target.textContent?.trim() === readsText(read) || readsAs(read, 'attribute');
    const around = match instanceof Element && match.contains(target) && readsText(read);
    return around && expandToWholeValue(elementOf(target)).textContent?.trim() === match.textContent?.trim();
  };
  for (const column of columns.toSorted((a, b) => Number(b.field.name === active) - Number(a.field.name === active))) {
    const match = column.matches.flat().find((each) => isTarget(each, column.field.read));
    if (match) return { column, match };
  }
}

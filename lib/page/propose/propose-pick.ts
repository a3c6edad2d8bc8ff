import { readsAs, readsPart, readsText } from '../../core/recipe/read';
import { expandToWholeValue } from '../detect/signals/whole-value';
import { withDomCache } from '../dom/dom-cache';
import { elementOf } from '../dom/traversal';
import { proposeMissedItems } from './add-items';
import { type EnclosingScope, findEnclosingScope } from './enclosing-scope';
import { proposeExclusion } from './exclude-match';
import { proposeColumnOrInnerList, proposeGroupHeading } from './groups';
import { outsideLines } from './line-picks';
import { proposeLink } from './links';
import { proposeColumn, proposeListOrPageColumn } from './new-column';
import { proposeNext, proposeTotal } from './paging';
import { proposePaneColumn } from './panes';
import { asAlternative, type PickContext, type PickProposal } from './proposal';
import { type ResolvedColumn, type ResolvedScope, resolveColumns, resolveScopes } from './resolved-scopes';
import { proposeFrame, proposeReveal, proposeWait } from './tab-steps';
import { isLabelCell, proposePairs, proposeTable } from './whole-block';
import { proposeMissedValue, proposeSecondLayout } from './widen-column';

/** Returns what a click on `target` would do, given the recipe so far. It changes nothing. */
export function proposePick(target: Element | Text, context: PickContext): PickProposal {
  const { alternatives, ...proposal } = withDomCache(() => proposeForMode(outsideLines(target, context), context));
  return { ...proposal, alternatives: alternatives && (() => withDomCache(alternatives)) };
}

function proposeForMode(target: Element | Text, context: PickContext): PickProposal {
  const { aim, document, page } = context;
  const element = elementOf(target);
  if (element.matches('iframe, frame')) return proposeFrame(element, context);
  if (aim.at === 'wait') return proposeWait(element, context);
  if (aim.at === 'next') return proposeNext(element, context);
  if (aim.at === 'total') return proposeTotal(target, context);
  const scopes = resolveScopes(page, [document]);
  const enclosing = findEnclosingScope(element, scopes);
  if (aim.at === 'reveal') return proposeReveal(element, enclosing, context);
  if (aim.at === 'link') return proposeLink(element, enclosing, context);
  const inPane = proposePaneColumn(target, scopes, context);
  if (inPane) return inPane;
  if (aim.at !== 'column') return proposeValue(target, enclosing, scopes, context);
  const table = proposeTable(element, context);
  if (table) return table;
  // On a single-item page, a click on a label means its whole block. Elsewhere such a cell may be an item's title.
  const isAboutOne = !enclosing.path.length && (context.isDetailPage || !!page.fields?.length);
  const pairs = isAboutOne && isLabelCell(target) && proposePairs(target, enclosing, context);
  if (pairs)
    return {
      ...pairs,
      alternatives: () => asAlternative('Only this text', proposeValue(target, enclosing, scopes, context)),
    };
  const value = proposeValue(target, enclosing, scopes, context);
  if (value.effect !== 'take') return value;
  return {
    ...value,
    alternatives: () => [
      ...(value.alternatives?.() ?? []),
      ...asAlternative('A column for each label', proposePairs(target, enclosing, context)),
    ],
  };
}

function proposeValue(
  target: Element | Text,
  enclosing: EnclosingScope,
  scopes: ResolvedScope[],
  context: PickContext,
): PickProposal {
  const [{ aim }, element] = [context, elementOf(target)];
  const columns = resolveColumns(scopes).filter(({ field }) => field.selector);
  if (aim.at === 'column') {
    const taken = findColumnWith(target, columns, context.activeColumn);
    if (taken) return proposeExclusion(taken.column, taken.match, context);
    const added = enclosing.path.length
      ? proposeMissedValue(target, enclosing, columns, context)
      : (proposeGroupHeading(element, enclosing, scopes, context) ??
        proposeMissedItems(target, enclosing, columns, context) ??
        proposeSecondLayout(target, enclosing, columns, context));
    if (added) return added;
    if (enclosing.path.length) return proposeColumnOrInnerList(enclosing, target, context);
  }
  return enclosing.path.length
    ? proposeColumn(enclosing, target, context)
    : (proposeGroupHeading(element, enclosing, scopes, context) ?? proposeListOrPageColumn(target, enclosing, context));
}

/** Returns the column that already has this value. */
function findColumnWith(target: Element | Text, columns: ResolvedColumn[], activeColumn?: string) {
  const isTarget = (match: Node, read = 'text') => {
    if (read === 'value') return match === target || match === elementOf(target).closest('label')?.control;
    if (readsPart(read))
      return (
        match.contains(target) || (target.contains(match) && target.textContent?.trim() === match.textContent?.trim())
      );
    if (match === target) return !!target.textContent?.trim() === readsText(read) || readsAs(read, 'attribute');
    const around = match instanceof Element && match.contains(target) && readsText(read);
    return around && expandToWholeValue(elementOf(target)).textContent?.trim() === match.textContent?.trim();
  };
  for (const column of columns.toSorted(
    (a, b) => Number(b.field.name === activeColumn) - Number(a.field.name === activeColumn),
  )) {
    const match = column.matches.flat().find((each) => isTarget(each, column.field.read));
    if (match) return { column, match };
  }
}

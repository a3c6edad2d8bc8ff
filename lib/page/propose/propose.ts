import { wholeValue } from '../detect/signals/whole-value';
import { whileUnchanged } from '../dom/memory';
import { elementOf } from '../dom/tree';
import { isText } from '../values/read-value';
import { addItems } from './add-items';
import { addLayout, addValue } from './add-value';
import { columnOrInnerList, headingColumn } from './groups';
import { type Home, homeOf } from './home';
import { proposeFrame, proposeReveal, proposeWait } from './in-tab';
import { proposeLink, proposeNext } from './links';
import { columnIn, firstColumn } from './new-column';
import { type PlacedColumn, type PlacedScope, placeColumns, placeScopes } from './places';
import { asOther, type PickContext, type Proposal } from './proposal';
import { reject } from './reject';
import { proposeTotal } from './total';
import { isLabelCell, proposePairs, proposeTable } from './whole-block';

/** What a click on `target` means, given the recipe so far. It changes nothing. */
export function propose(target: Element | Text, context: PickContext): Proposal {
  const { others, ...proposal } = whileUnchanged(() => meaningOf(target, context));
  return { ...proposal, others: others && (() => whileUnchanged(others)) };
}

function meaningOf(target: Element | Text, context: PickContext): Proposal {
  const { aim, document, page } = context;
  const element = elementOf(target);
  if (element.matches('iframe, frame')) return proposeFrame(element, context);
  if (aim.at === 'wait') return proposeWait(element, context);
  if (aim.at === 'next') return proposeNext(element, context);
  if (aim.at === 'total') return proposeTotal(target, context);
  const scopes = placeScopes(page, [document]);
  const home = homeOf(element, scopes);
  if (aim.at === 'reveal') return proposeReveal(element, home, context);
  if (aim.at === 'link') return proposeLink(element, home, context);
  if (aim.at !== 'column') return valueMeant(target, home, scopes, context);
  const table = proposeTable(element, context);
  if (table) return table;
  // On a page about one thing, a label is no value. Elsewhere it may be an item's title.
  const isAboutOne = !home.path.length && (context.opened || !!page.fields?.length);
  const pairs = isAboutOne && isLabelCell(target) && proposePairs(target, home, context);
  if (pairs) return { ...pairs, others: () => asOther('Only this text', valueMeant(target, home, scopes, context)) };
  const value = valueMeant(target, home, scopes, context);
  if (value.effect !== 'take') return value;
  return {
    ...value,
    others: () => [
      ...(value.others?.() ?? []),
      ...asOther('A column for each label', proposePairs(target, home, context)),
    ],
  };
}

function valueMeant(target: Element | Text, home: Home, scopes: PlacedScope[], context: PickContext): Proposal {
  const [{ aim }, element] = [context, elementOf(target)];
  const columns = placeColumns(scopes).filter(({ field }) => field.selector);
  if (aim.at === 'column') {
    const taken = takenBy(target, columns, context.active);
    if (taken) return reject(taken.column, taken.match, context);
    const added = home.path.length
      ? addValue(target, home, columns, context)
      : (headingColumn(element, home, scopes, context) ??
        addItems(target, home, columns, context) ??
        addLayout(target, home, columns, context));
    if (added) return added;
    if (home.path.length) return columnOrInnerList(home, target, context);
  }
  return home.path.length
    ? columnIn(home, target, context)
    : (headingColumn(element, home, scopes, context) ?? firstColumn(target, home, context));
}

/** The column that already takes this value. */
function takenBy(target: Element | Text, columns: PlacedColumn[], active?: string) {
  const isTarget = (match: Node, read = 'text') => {
    if (match === target) return !!target.textContent?.trim() === isText(read) || read.startsWith('@');
    const around = match instanceof Element && match.contains(target) && isText(read);
    return around && wholeValue(elementOf(target)).textContent?.trim() === match.textContent?.trim();
  };
  for (const column of columns.toSorted((a, b) => Number(b.field.name === active) - Number(a.field.name === active))) {
    const match = column.matches.flat().find((each) => isTarget(each, column.field.read));
    if (match) return { column, match };
  }
}

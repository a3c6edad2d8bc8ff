import { shareOf } from '../../../core/base/collections';
import { readsText } from '../../../core/recipe/read';
import { hasLinesOfFacts, linesOf, splitLabel } from '../../dom/lines';
import { fieldSelector } from '../../selector-gen/field-selector';
import { contactsIn } from '../../values/contact/contacts';

import type { ColumnSet } from './column-set';
import { lineField } from './part-selector';
import { hasVariedValues } from './rank-slots';
import type { Slot, SlotValue } from './slots';

const MIN_FILLED_SHARE = 0.2;
const MIN_BLOCK_SHARE = 0.6;

/** Splits the blocks whose lines are separate facts into a column for each line. Contact values have theirs already. */
export function addLineColumns(set: ColumnSet, slots: Slot[], base: string): void {
  for (const [position, slot] of slots.entries()) {
    const facts = slot.filter(({ target }) => target instanceof Element && hasLinesOfFacts(target));
    if (facts.length < Math.max(2, MIN_BLOCK_SHARE * set.items.length)) continue;
    const blocks = facts.map(({ target }) => target as Element);
    const spare = blocks.map((block) => {
      const taken = new Set(contactsIn(block, base).flatMap(({ nodes }) => nodes));
      return linesOf(block).filter(({ text, nodes }) => text && !nodes.some((node) => taken.has(node)));
    });
    const plainCounts = spare.map((lines) => lines.filter(({ text }) => !splitLabel(text)).length);
    const isEven = new Set(plainCounts).size === 1;
    const isMixed =
      blocks.some((block) => contactsIn(block, base).length) || spare.flat().some(({ text }) => splitLabel(text));
    if (!isEven && !isMixed) continue;
    const { selector } = fieldSelector(blocks[0] as Element, (facts[0] as SlotValue).item, set.items);
    const wholes = set.columns.filter(
      ({ nodes, field }) =>
        readsText(field.read) && shareOf(nodes.flat(), (node) => blocks.includes(node as Element)) > MIN_BLOCK_SHARE,
    );
    const wasTitle = wholes.some((each) => each.position < 0);
    const isAddressOnly = wholes.some(({ field }) => field.name === 'address') && spare.every((lines) => !lines.length);
    if (isAddressOnly || (wasTitle && !plainCounts.every(Boolean))) continue;
    // Where some items lack a plain line, only the first is sure to be the same fact in all, so the block stays too.
    if (!isEven)
      for (const whole of wholes) Object.assign(whole, { position, field: { ...whole.field, name: 'details' } });
    else set.remove(wholes);
    const fields = spare.flatMap((lines, i) =>
      lines.flatMap((line, n) => {
        const isSure = splitLabel(line.text) || (i === 0 && (isEven || (n === 0 && plainCounts.every(Boolean))));
        return (isSure && lineField(line, blocks[i] as Element, selector, blocks, base)) || [];
      }),
    );
    for (const [n, field] of [...new Map(fields.map((each) => [each.read, each])).values()].entries()) {
      const isTitle = wasTitle && field.read === 'line:1';
      const column = set.read(isTitle ? { ...field, name: 'title' } : field, isTitle ? -1 : position + n / 100);
      const isKnown = set.columns.some(
        ({ values }) =>
          shareOf(
            [...column.values.entries()].filter(([, value]) => value),
            ([i, value]) => value === values[i],
          ) > 0.8,
      );
      // "Last post by Ann" adds only fixed words to a column of names.
      const addsFixedWords = set.columns.some(({ values }) => {
        const rests = column.values.flatMap((value, i) => (value && values[i] ? value.replace(values[i], '') : []));
        return rests.length > set.items.length / 2 && new Set(rests).size === 1;
      });
      if (
        !isKnown &&
        !addsFixedWords &&
        hasVariedValues(column.values) &&
        shareOf(column.values, Boolean) >= MIN_FILLED_SHARE
      )
        set.columns.push(column);
    }
  }
}

import type { Step } from '../../core/recipe/schema';
import { joinSelector } from './jquery';
import { type AddNote, asObject, asText, checkedParts, isTrue, quoteValue } from './selectors';

const NAME = 'websiteStateSetup';

/**
 * Returns the steps of a sitemap's "websiteStateSetup". Nothing is kept of one that signs in, not even the user's name.
 */
export function setupSteps(given: unknown, note: AddNote): Step[] {
  const { enabled, performWhenNotFoundSelector: sign, actions } = asObject(given);
  const all = (Array.isArray(actions) ? actions : []).map(asObject);
  if (all.some(({ type, selector }) => /password/i.test(asText(type)) || /passw|pwd/i.test(asText(selector)))) {
    note(NAME, 'signs in with a password, which Gleaner does not keep. Log in to the site in Chrome before a run.');
    return [];
  }
  if (all.length && !isTrue(enabled)) note(NAME, 'is left out, because it is switched off.');
  if (!isTrue(enabled)) return [];
  const unless = (asText(sign) && joinSelector(checkedParts(NAME, sign, note))) || undefined;
  return all.flatMap(({ type, selector: target, value }): Step[] => {
    if (type !== 'click' && type !== 'textInput') {
      note(NAME, `has an action that is left out, because Gleaner does not know its type, ${quoteValue(type)}.`);
      return [];
    }
    const selector = joinSelector(checkedParts(NAME, target, note));
    const action = type === 'click' ? { do: 'click' as const } : { do: 'type' as const, value: asText(value) };
    return selector ? [{ ...action, selector, optional: true, unless }] : [];
  });
}

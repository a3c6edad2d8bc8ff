import type { Step } from '../../core/recipe/schema';
import { written } from './jquery';
import { checkedParts, isOn, type Note, quoted, rawOf, textIn } from './selectors';

const NAME = 'websiteStateSetup';

/** The steps of a sitemap's "websiteStateSetup". Of one that signs in, nothing is kept, not even the user's name. */
export function setupSteps(given: unknown, note: Note): Step[] {
  const { enabled, performWhenNotFoundSelector: sign, actions } = rawOf(given);
  const all = (Array.isArray(actions) ? actions : []).map(rawOf);
  if (all.some(({ type, selector }) => /password/i.test(textIn(type)) || /passw|pwd/i.test(textIn(selector)))) {
    note(NAME, 'signs in with a password, which Gleaner does not keep. Log in to the site in Chrome before a run.');
    return [];
  }
  if (all.length && !isOn(enabled)) note(NAME, 'is left out, because it is switched off.');
  if (!isOn(enabled)) return [];
  const unless = (textIn(sign) && written(checkedParts(NAME, sign, note))) || undefined;
  return all.flatMap(({ type, selector: target, value }): Step[] => {
    if (type !== 'click' && type !== 'textInput') {
      note(NAME, `has an action that is left out, because Gleaner does not know its type, ${quoted(type)}.`);
      return [];
    }
    const selector = written(checkedParts(NAME, target, note));
    const action = type === 'click' ? { do: 'click' as const } : { do: 'type' as const, value: textIn(value) };
    return selector ? [{ ...action, selector, optional: true, unless }] : [];
  });
}

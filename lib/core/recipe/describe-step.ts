import { formatList, shorten } from '../base/text';
import type { Step } from './schema';

const quoted = (text: string) => `“${shorten(text, 40)}”`;

/** Describes a step for the user. `exact` names the element by its selector, since a label could say anything. */
export function describeStep(step: Step, exact = false): string {
  const { selector, label, value = '', values, each, enter, down, checked } = step;
  const what = label && !exact ? quoted(label) : exact ? (selector ?? '') : quoted(selector ?? '');
  const several = values && formatList(values.map(quoted), exact ? 20 : 2);
  const again = step.for && !step.once ? ' until no more comes' : '';
  switch (step.do) {
    case 'click':
      if (step.all || step.for) return `Click ${step.all ? 'every ' : ''}${what}${again}`;
      if (each && !several && !exact && (each === 'tab' || /\[role=tab\](:not\(.*\))?$/.test(selector ?? '')))
        return 'Read every tab';
      if (!each && checked !== undefined) return `Turn ${checked ? 'on' : 'off'} ${what}`;
      return each ? `Click each ${several ? `of ${several} among ${what}` : `like ${what}`}` : `Click ${what}`;
    case 'type':
      return `Type ${step.ask ? 'your words' : each ? `each of ${several}` : quoted(value)} into ${what}${down ? `, go to suggestion ${down}` : ''}${enter ? ' and press Enter' : ''}`;
    case 'choose':
      return `Choose ${each ? (several ? `each of ${several}` : 'each option') : quoted(value)} in ${what}`;
    case 'scroll':
      return `Scroll down ${selector ? what : 'the page'}${again}`;
    case 'wait':
      return `Wait for ${what}`;
  }
}

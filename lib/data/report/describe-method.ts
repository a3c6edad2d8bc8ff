import type { MethodChoice } from '../../core/model/read-method';

/** Says how a page type is read and why, for one that a plain fetch gets wrong. */
export function describeMethod(type: string, { method, why, lacksTab, isByGateway }: MethodChoice): string {
  if (lacksTab)
    return `The “${type}” pages need a window, since ${why}. This run could not open one: choose “Use a window” for them.`;
  if (isByGateway) return `The gateway renders the “${type}” pages, which may cost more credits, since ${why}.`;
  return `The “${type}” pages are ${method === 'render' ? 'read in a window' : 'fetched from inside a tab of the site'}, since ${why}.`;
}

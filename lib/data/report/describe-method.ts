import type { MethodChoice } from '../../core/model/read-method';

/** Says how a page type is read and why, for one that a plain fetch gets wrong. */
export function describeMethod(type: string, { method, why, lacksTab }: MethodChoice): string {
  if (lacksTab)
    return `The “${type}” pages need a window, since ${why}. A run opens one only with your login, on the recipe’s own sites and without a gateway.`;
  return `The “${type}” pages are ${method === 'render' ? 'read in a window' : 'fetched from inside a tab of the site'}, since ${why}.`;
}

import { normalise } from './normalise';

/** What makes two visits one: the page type and the normalised address. An address holds no space. */
export function visitKey(type: string, address: string): string {
  return `${normalise(address).replaceAll(' ', '%20')} ${type}`;
}

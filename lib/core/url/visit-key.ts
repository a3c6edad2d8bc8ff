import { normalise } from './normalise';

/** What makes two visits one: the normalised address, the page type and the inputs of its steps. An address holds no space. */
export function visitKey(type: string, address: string, inputs?: string[]): string {
  return `${normalise(address).replaceAll(' ', '%20')} ${type}${inputs?.length ? `\n${JSON.stringify(inputs)}` : ''}`;
}

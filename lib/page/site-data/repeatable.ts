import { isOneOf } from '../../core/base/collections';
import type { SentRequest } from '../../core/model/exchange';
import { hasMutation } from '../../core/recipe/graphql';
import { actionNamedIn, actionOfAddress } from '../../core/url/actions';
import { isWebAddress } from '../../core/url/address';
import { parametersOf } from './request-paging';

/** The parameters by which a request names what the server is to do. */
const COMMAND_PARAMETER = /[ .](_?method|action|op|operation(Name)?|cmd|command|do)$/i;
const WRITING_WORD =
  /\b(add|create|insert|update|edit|save|set|put|patch|mark|send|submit|track|increment|toggle|cancel|claim|reserve|buy)\b/;
const READING_WORD = /\b(get|list|search|query|fetch|load|find|read)\b/;
const STORED_QUERY_PARAMETER = /persistedQuery|[ .](doc_?id|query_?id|documentId)$/i;

const wordsIn = (name: unknown) =>
  String(name)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .toLowerCase();

/** True if a request seems only to read, so that it may be sent again for another page or item. */
export function isRepeatableRequest(request: SentRequest): boolean {
  const { method, url, headers, body = '' } = request;
  if (!isOneOf(method, 'GET', 'POST') || !isWebAddress(url) || actionOfAddress(url)) return false;
  if (headers.some(([name]) => /method-override|^x-http-method$/.test(name))) return false;
  const parameters = [...parametersOf(request)];
  if ([body, ...parameters.map(([, value]) => String(value))].some(hasMutation)) return false;
  const commands = parameters.flatMap(([name, value]) => (COMMAND_PARAMETER.test(name) ? wordsIn(value) : []));
  const names = method === 'POST' ? [...commands, wordsIn(new URL(url).pathname)] : commands;
  if (names.some((words) => WRITING_WORD.test(words) || actionNamedIn(words))) return false;
  // The text of a stored GraphQL operation is not sent. Servers refuse a mutation by GET, and otherwise only its name tells.
  const isStored = method === 'POST' && parameters.some(([name]) => STORED_QUERY_PARAMETER.test(name));
  return !isStored || commands.some((words) => READING_WORD.test(words));
}

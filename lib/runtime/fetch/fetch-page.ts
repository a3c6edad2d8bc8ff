import type { ReadRequest } from '../../core/model/read-request';
import type { Fetched } from '../../core/model/reader';
import { expectedOf, readAnswer } from './answer';
import { download, type Request } from './download';

export type FetchJob = Omit<Request, 'expects' | 'encoding'> & { request: ReadRequest };

/** One request, in the offscreen document. */
export async function fetchPage(job: FetchJob, onReceived: () => void): Promise<Fetched> {
  const request = { ...job.request, url: job.url };
  const encoding = request.kind === 'page' ? request.page.encoding : undefined;
  const answer = await download({ ...job, expects: expectedOf(request), encoding });
  if (request.kind !== 'text' && !answer.problem) {
    onReceived();
    // Parsing waits behind sending and receiving, so that the connections are never idle meanwhile.
    await scheduler.postTask(() => {}, { priority: 'background' });
  }
  return readAnswer(answer, request);
}

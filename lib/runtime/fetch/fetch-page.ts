import type { Fetched } from '../../core/model/reader';
import { type Asked, expectedOf, readAnswer } from './answer';
import { download, type Request } from './download';

export type FetchJob = Omit<Request, 'expects'> & Asked;

/** One request, in the offscreen document. */
export async function fetchPage(job: FetchJob, onReceived: () => void): Promise<Fetched> {
  const answer = await download({ ...job, expects: expectedOf(job), encoding: job.page?.encoding });
  if (job.page && !answer.problem) {
    onReceived();
    // Parsing waits behind sending and receiving, so that the connections are never idle meanwhile.
    await scheduler.postTask(() => {}, { priority: 'background' });
  }
  return readAnswer(answer, job);
}

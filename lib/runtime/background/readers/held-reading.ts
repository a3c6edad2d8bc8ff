import type { Batch } from '../../../core/model/content';
import type { PageRequest } from '../../../core/model/read-request';
import type { ReadEnd, Reader } from '../../../core/model/reader';
import type { PageValues } from '../../../core/model/values';

/** A reading whose batches are held back until it is known whether another reading replaces it. */
export interface HeldReading {
  end: ReadEnd;
  batches: Batch[];
  /** The values of its first batch, if the page was read. */
  values?: PageValues;
}

export async function readHeld(read: Reader, request: PageRequest, signal: AbortSignal): Promise<HeldReading> {
  const batches: Batch[] = [];
  const end = await read(request, (batch) => batches.push(batch), signal);
  const content = batches[0]?.content;
  return { end, batches, values: !end.problem && content?.kind === 'values' ? content.values : undefined };
}

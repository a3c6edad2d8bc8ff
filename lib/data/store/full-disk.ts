import { messageOf } from '../../core/base/words';

/** Chrome keeps a large record in a file of its own, and reports a full disk there as a DataError. */
export function explainFullDisk(error: unknown): never {
  if (!/Failed to write blobs \(IOError\)|QuotaExceeded/.test(messageOf(error))) throw error;
  throw new DOMException('The disk is full. Make room, then try again.', 'QuotaExceededError');
}

import { createHash } from 'node:crypto';
import { getDomain } from 'tldts';

/** A third of the sites is kept aside while rules and weights are tuned. A hash chooses them, so nobody does. */
export function partOf({ url }) {
  const [first] = createHash('sha256')
    .update(getDomain(url) ?? url)
    .digest();
  return first % 3 === 0 ? 'held-out' : 'tuning';
}

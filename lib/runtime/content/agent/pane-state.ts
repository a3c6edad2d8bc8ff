import type { PaneSnapshot } from '../../rpc/agent-protocol';

/** What a pane holds. Each value is tagged with its field, so that two fields' values are never taken for each other. */
export interface PaneDetails {
  /** The pane in the live page. */
  pane: Element;
  values: string[];
  /** The values without the heading and those that repeat the item, since these may change before the rest does. */
  details: string[];
  /** The details that a response to the item's click has. */
  received: string[];
  /** True if the click got any response. A page that loads details may draw the last ones again when that fails. */
  isFetched: boolean;
  /** The item's title, if the pane has it. */
  title?: string;
  /** True if the details were written into new nodes. */
  isRewritten: boolean;
}

const differ = (one: PaneDetails, other: PaneDetails) =>
  one.details.some((value) => !other.values.includes(value)) ||
  other.details.some((value) => !one.values.includes(value));

/**
 * Says whose details an open pane has. `before` is what it showed before the click, and `last` is what was read for the
 * last item that showed its details.
 */
export function judgeDetails(now: PaneDetails, before?: PaneDetails, last?: PaneDetails): PaneSnapshot['state'] {
  const sent = last?.received ?? [];
  // A page may fill a part of the pane at once from its list, and keep the rest if its request brings nothing.
  const keepsSent = sent.length > 0 && sent.every((value) => now.values.includes(value));
  const isSentAgain = keepsSent && sent.every((value) => now.received.includes(value) || !now.details.includes(value));
  const hasChanged = [before, last].every((other) => !other || differ(now, other));
  if (hasChanged && (!keepsSent || isSentAgain)) return 'new';
  if (isSentAgain && now.received.length) return 'unconfirmed';
  const isDrawnAnew = now.isRewritten || (!before && now.pane !== last?.pane);
  // A pane beside the list may show the first item from the start.
  const wasShown = !last && !!before?.title;
  if (wasShown || (isDrawnAnew && !last?.isFetched)) return 'unconfirmed';
  return 'unchanged';
}

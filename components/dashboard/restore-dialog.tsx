import { count, listed } from '../../lib/core/base/words';
import type { restore } from '../../lib/data/backup/restore';
import { Dialog } from '../shared/controls/dialog';

export type Outcome = Awaited<ReturnType<typeof restore>>;

const FAULTS_SHOWN = 8;

export const quoted = (names: string[]) =>
  listed(
    names.map((name) => `“${name}”`),
    8,
  );

export const leftOutWords = (more: string[]) =>
  `Not in the backup: ${[...more, 'saved files, logins and site permissions'].join('; ')}.`;

/** What came back, and what never does. */
export function restoredWords({ recipes, runs, known, format }: Outcome): [string, string] {
  return [
    `Restored ${count(recipes, 'recipe')} and ${count(runs, 'run')}.${known ? ` ${count(known, 'was', 'were')} here already.` : ''}`,
    leftOutWords(format === 1 ? ['schedules, destinations and column settings, since an earlier Gleaner made it'] : []),
  ];
}

/** What is left for the person to do or to know. */
export function stepsAfter({ switchedOff, webhooks, gateways, faults }: Outcome): [topic: string, says: string][] {
  const more = faults.length - FAULTS_SHOWN;
  const steps: [string, unknown[], string][] = [
    [
      'Switched off',
      switchedOff,
      `The schedule and destinations of ${quoted(switchedOff)}. Check them under the recipe’s name to switch them on.`,
    ],
    ['Webhooks', webhooks, `An address is a secret, so enter it again for ${quoted(webhooks)}.`],
    [
      'Gateway',
      gateways,
      `${quoted(gateways)} will fetch pages directly, until you set it up again under More → Gateway.`,
    ],
    ['Damaged', faults, [...faults.slice(0, FAULTS_SHOWN), ...(more > 0 ? [`…and ${more} more.`] : [])].join('\n')],
  ];
  return steps.flatMap(([topic, items, says]) => (items.length ? [[topic, says]] : []));
}

export function RestoreDialog({ outcome, onClose }: { outcome: Outcome; onClose(): void }) {
  const [done, leftOut] = restoredWords(outcome);
  return (
    <Dialog title={done} closing="Close" onClose={onClose}>
      <dl class="review">
        {stepsAfter(outcome).map(([topic, says]) => (
          <div key={topic}>
            <dt>{topic}</dt>
            <dd>{says}</dd>
          </div>
        ))}
      </dl>
      <p class="soft">{leftOut}</p>
    </Dialog>
  );
}

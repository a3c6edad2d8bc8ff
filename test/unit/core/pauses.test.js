import { expect, test } from 'vitest';
import { adaptAdvice, pauseForBlocker, pauseForStreak } from '../../../lib/core/model/pauses';

const url = 'https://club.example/a';
const PAUSES = [
  ...['refused', 'replaced', 'sent-home'].map((cause) => pauseForStreak(cause, url)),
  ...['login', 'challenge'].map((reason) => pauseForBlocker({ problem: { reason, message: 'No' } }, { url })),
];

test.for(['login-off', 'other-site', 'gateway', 'workers'])(
  'a run without cookies (%s) is never told to log in',
  (why) => {
    for (const pause of PAUSES) {
      expect(adaptAdvice(pause).message).toMatch(/, then Continue\.$/);
      expect(adaptAdvice(pause, why).message).not.toMatch(/log in|Continue/i);
      expect(adaptAdvice(pause, why).lacksLogin).toBe(why === 'login-off');
    }
  },
);

import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sendRequest } from '../../../lib/runtime/fetch/send-request';

const request = { url: 'https://shop.test/', login: false, redirect: 'manual', expects: 'html' };

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => vi.useRealTimers());

test.for([
  [30, undefined],
  [90, 'https://gateway.test/'],
])('a request without an answer is given up after %i s', async ([seconds, via]) => {
  let signal;
  const neverAnswers = (_, init) => {
    ({ signal } = init);
    return new Promise((_, reject) => signal.addEventListener('abort', reject));
  };
  const response = sendRequest({ ...request, via }, neverAnswers);
  vi.advanceTimersByTime(seconds * 1000 - 1);
  expect(signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect((await response).problem).toEqual({ reason: 'timeout', message: `No answer within ${seconds} s` });
});

test.for([
  [29_000, { file: { blob: { size: 3 } } }],
  [31_000, { problem: { reason: 'timeout' } }],
])('a file may take any time, as long as no gap reaches 30 s: %i ms', async ([gapMs, expected]) => {
  const sendsSlowly = async (_, { signal }) => {
    let chunks = 0;
    const pull = (stream) => {
      if (chunks++ === 3) return stream.close();
      vi.advanceTimersByTime(gapMs);
      signal.throwIfAborted();
      stream.enqueue(new Uint8Array(1));
    };
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), {
      headers: { 'content-type': 'application/pdf' },
    });
  };
  expect(await sendRequest({ ...request, expects: 'file' }, sendsSlowly)).toMatchObject(expected);
});

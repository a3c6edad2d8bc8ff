/** A wait that is still going after this much fake time would never end. */
const MAX_ELAPSED_MS = 10 * 60_000;

/** A Clock whose time passes only when something sleeps or a test advances it. It suits one sleeper at a time. */
export function fakeClock(start = 0) {
  let time = start;
  let sleptMs = 0;
  const events = [];

  function advance(ms) {
    const end = time + ms;
    while (events[0]?.at <= end) {
      const { at, run } = events.shift();
      time = at;
      run();
    }
    time = end;
  }

  return {
    now: () => time,
    async sleep(ms, signal) {
      sleptMs += ms;
      if (sleptMs > MAX_ELAPSED_MS) throw new Error('The wait does not end.');
      advance(ms);
      signal.throwIfAborted();
    },
    advance,
    /** Calls `run` when that much time has passed. */
    after(ms, run) {
      events.push({ at: time + ms, run });
      events.sort((a, b) => a.at - b.at);
    },
  };
}

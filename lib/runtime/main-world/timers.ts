type Callback = (...args: unknown[]) => void;

interface Timer {
  run(): void;
  dueAt: number;
  delayMs: number;
  setAt: number;
  repeats: boolean;
}

/** Keeps book of the page's timers and animation frames, so that they can be waited for, and fired when Chrome does not. */
export function trackTimers() {
  const native = {
    setTimeout,
    setInterval,
    clearTimeout,
    requestAnimationFrame,
    cancelAnimationFrame,
    requestIdleCallback,
    cancelIdleCallback,
  };
  const timers = new Map<number, Timer>();
  const frames = new Map<number, () => void>();
  const idles = new Map<number, () => void>();

  let inInterval = false;

  const timing =
    (repeats: boolean) =>
    (handler: TimerHandler, delay?: number, ...args: unknown[]) => {
      const set = repeats ? native.setInterval : native.setTimeout;
      if (typeof handler !== 'function') return Reflect.apply(set, window, [handler, delay]);
      const [setAt, delayMs] = [performance.now(), Number(delay) || 0];
      let early = false;
      const run = () => {
        timer.dueAt = performance.now() + delayMs;
        if (!repeats) forget(id);
        inInterval = repeats;
        try {
          (handler as Callback).apply(window, args);
        } finally {
          inInterval = false;
        }
      };
      // An interval that has been fired for Chrome must not fire twice.
      const timer: Timer = {
        run: () => {
          early = true;
          run();
        },
        dueAt: setAt + delayMs,
        delayMs,
        setAt,
        repeats,
      };
      const onTime = () => {
        if (!early || performance.now() >= timer.dueAt) run();
      };
      const id = Number(Reflect.apply(set, window, [onTime, delay]));
      timers.set(id, timer);
      return id;
    };
  function forget(id: number) {
    timers.delete(id);
    Reflect.apply(native.clearTimeout, window, [id]);
  }

  const queueing = (queue: Map<number, () => void>, ask: unknown, cancel: unknown, argument: () => unknown) => [
    (callback: Callback, options?: unknown) => {
      const id: number = Reflect.apply(ask as Callback, window, [
        (given: unknown) => queue.delete(id) && callback(given),
        options,
      ]) as never;
      queue.set(id, () => queue.delete(id) && callback(argument()));
      return id;
    },
    (id: number) => {
      queue.delete(id);
      Reflect.apply(cancel as Callback, window, [id]);
    },
  ];
  const [askFrame, cancelFrame] = queueing(frames, native.requestAnimationFrame, native.cancelAnimationFrame, () =>
    performance.now(),
  );
  const [askIdle, cancelIdle] = queueing(idles, native.requestIdleCallback, native.cancelIdleCallback, () => ({
    didTimeout: false,
    timeRemaining: () => 5,
  }));
  Object.assign(window, {
    setTimeout: timing(false),
    setInterval: timing(true),
    clearTimeout: forget,
    clearInterval: forget,
    requestAnimationFrame: askFrame,
    cancelAnimationFrame: cancelFrame,
    requestIdleCallback: askIdle,
    cancelIdleCallback: cancelIdle,
  });

  return {
    isInInterval: () => inInterval,
    isDrawing: () => frames.size > 0,
    shortestTimerSince(time: number): number | undefined {
      const delays = timers
        .values()
        .filter(({ setAt, repeats }) => !repeats && setAt >= time)
        .map(({ delayMs }) => delayMs);
      return delays.reduce<number | undefined>((least, delayMs) => Math.min(least ?? delayMs, delayMs), undefined);
    },
    /** What is due now, and that a hidden page would get late or never. */
    due(): (() => void)[] {
      const now = performance.now();
      const late = [...timers].filter(([, { dueAt }]) => dueAt <= now).sort((a, b) => a[1].dueAt - b[1].dueAt);
      return [
        ...late.map(
          ([id]) =>
            () =>
              timers.get(id)?.run(),
        ),
        ...frames.values(),
        ...idles.values(),
      ];
    },
  };
}

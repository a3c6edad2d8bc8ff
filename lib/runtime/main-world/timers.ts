type Callback = (...args: unknown[]) => void;

/** A longer timer is a clock or a slide show, and no reaction to a step. */
const MAX_CODE_TIMER_MS = 500;
/** A timer that is set this soon after an action began was set by its event handlers. */
const HANDLER_MS = 200;

interface Timer {
  run(): void;
  dueAt: number;
  delayMs: number;
  setAt: number;
  repeats: boolean;
}

/**
 * Wraps the page's timers and animation frames, so that they can be waited for, and fired when Chrome throttles them.
 */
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
  const idleCallbacks = new Map<number, () => void>();

  let inInterval = false;

  /** Timers whose handler is a string. Only Chrome can run those, which takes up to a second longer in a hidden page. */
  const codeTimers = new Set<{ setAt: number }>();
  function trackCodeTimer(delayMs: number) {
    if (delayMs > MAX_CODE_TIMER_MS) return;
    const timer = { setAt: performance.now() };
    codeTimers.add(timer);
    Reflect.apply(native.setTimeout, window, [() => codeTimers.delete(timer), delayMs]);
  }

  const wrapTimer =
    (repeats: boolean) =>
    (handler: TimerHandler, delay?: number, ...args: unknown[]) => {
      const set = repeats ? native.setInterval : native.setTimeout;
      if (typeof handler !== 'function') {
        const id = Reflect.apply(set, window, [handler, delay]);
        if (!repeats) trackCodeTimer(Number(delay) || 0);
        return id;
      }
      const [setAt, delayMs] = [performance.now(), Number(delay) || 0];
      let wasEmulated = false;
      const run = () => {
        timer.dueAt = performance.now() + delayMs;
        if (!repeats) clearTimer(id);
        inInterval = repeats;
        try {
          (handler as Callback).apply(window, args);
        } finally {
          inInterval = false;
        }
      };
      // An interval that the shim has fired must not fire again when Chrome gets round to it.
      const timer: Timer = {
        run: () => {
          wasEmulated = true;
          run();
        },
        dueAt: setAt + delayMs,
        delayMs,
        setAt,
        repeats,
      };
      const onNativeTimer = () => {
        if (!wasEmulated || performance.now() >= timer.dueAt) run();
      };
      const id = Number(Reflect.apply(set, window, [onNativeTimer, delay]));
      timers.set(id, timer);
      return id;
    };
  function clearTimer(id: number) {
    timers.delete(id);
    Reflect.apply(native.clearTimeout, window, [id]);
  }

  const wrapQueue = (queue: Map<number, () => void>, request: unknown, cancel: unknown, argument: () => unknown) => [
    (callback: Callback, options?: unknown) => {
      const id: number = Reflect.apply(request as Callback, window, [
        (nativeArgument: unknown) => queue.delete(id) && callback(nativeArgument),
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
  const [requestFrame, cancelFrame] = wrapQueue(frames, native.requestAnimationFrame, native.cancelAnimationFrame, () =>
    performance.now(),
  );
  const [requestIdle, cancelIdle] = wrapQueue(
    idleCallbacks,
    native.requestIdleCallback,
    native.cancelIdleCallback,
    () => ({
      didTimeout: false,
      timeRemaining: () => 5,
    }),
  );
  Object.assign(window, {
    setTimeout: wrapTimer(false),
    setInterval: wrapTimer(true),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
    requestAnimationFrame: requestFrame,
    cancelAnimationFrame: cancelFrame,
    requestIdleCallback: requestIdle,
    cancelIdleCallback: cancelIdle,
  });

  return {
    isInInterval: () => inInterval,
    isAnimating: () => frames.size > 0,
    /** True if the action at this time has left code to run, as a drop-down does that posts its form back. */
    hasCodeTimerOf: (actionAt: number) =>
      actionAt > 0 && codeTimers.values().some(({ setAt }) => setAt >= actionAt && setAt < actionAt + HANDLER_MS),
    shortestTimerSince(time: number): number | undefined {
      const delays = timers
        .values()
        .filter(({ setAt, repeats }) => !repeats && setAt >= time)
        .map(({ delayMs }) => delayMs);
      return delays.reduce<number | undefined>(
        (shortest, delayMs) => Math.min(shortest ?? delayMs, delayMs),
        undefined,
      );
    },
    /** Returns the callbacks that are due, which a hidden page would get late or never. */
    dueCallbacks(): (() => void)[] {
      const now = performance.now();
      const dueTimers = [...timers].filter(([, { dueAt }]) => dueAt <= now).sort((a, b) => a[1].dueAt - b[1].dueAt);
      return [
        ...dueTimers.map(
          ([id]) =>
            () =>
              timers.get(id)?.run(),
        ),
        ...frames.values(),
        ...idleCallbacks.values(),
      ];
    },
  };
}

/** When a run is paused, a request under way gets this long to finish, so that it need not be sent again. */
const GRACE_MS = 1500;

/** Returns a wrapper that rejects requests which outlast the signal by more than the grace period. */
export function withGracePeriod(signal: AbortSignal): <T>(request: Promise<T>) => Promise<T> {
  const underWay = new Set<(reason: unknown) => void>();
  const abandon = () => {
    for (const reject of underWay) reject(signal.reason);
  };
  signal.addEventListener('abort', () => setTimeout(abandon, GRACE_MS));
  return (request) =>
    new Promise((resolve, reject) => {
      underWay.add(reject);
      request.then(resolve, reject).finally(() => underWay.delete(reject));
    });
}

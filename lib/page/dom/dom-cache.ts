let activeCache: Map<unknown, Map<unknown, unknown>> | undefined;

/** Does work during which no page changes, so that what is learnt about an element can be kept until its end. */
export function withDomCache<T>(work: () => T): T {
  if (activeCache) return work();
  activeCache = new Map();
  try {
    return work();
  } finally {
    activeCache = undefined;
  }
}

/** Inside `whileUnchanged`, the function answers once for each key. Its answers are shared, so leave them as they are. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  return (key) => {
    if (!activeCache) return compute(key);
    let known = activeCache.get(compute);
    if (!known) {
      known = new Map();
      activeCache.set(compute, known);
    }
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

let memory: Map<unknown, Map<unknown, unknown>> | undefined;

/** Does work during which no page changes, so that what is learnt about an element can be kept until its end. */
export function whileUnchanged<T>(work: () => T): T {
  if (memory) return work();
  memory = new Map();
  try {
    return work();
  } finally {
    memory = undefined;
  }
}

/** Inside `whileUnchanged`, the function answers once for each key. Its answers are shared, so leave them as they are. */
export function remembered<K, V>(compute: (key: K) => V): (key: K) => V {
  return (key) => {
    if (!memory) return compute(key);
    let known = memory.get(compute);
    if (!known) {
      known = new Map();
      memory.set(compute, known);
    }
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

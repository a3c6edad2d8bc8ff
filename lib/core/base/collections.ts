/** Returns at most `max` evenly spaced items, which keeps the work on a huge list small. */
export function sample<T>(things: T[], most: number): T[] {
  if (things.length <= most) return things;
  return Array.from({ length: most }, (_, i) => things[Math.round((i * (things.length - 1)) / (most - 1))] as T);
}

export function shareOf<T>(things: T[], test: (thing: T) => unknown): number {
  return things.length ? things.filter(test).length / things.length : 0;
}

/** Returns the first item with the highest score. */
export function maxBy<T>(things: Iterable<T>, score: (thing: T) => number): T | undefined {
  let top: { thing: T; score: number } | undefined;
  for (const thing of things) {
    const each = score(thing);
    if (!top || each > top.score) top = { thing, score: each };
  }
  return top?.thing;
}

export function concatBytes(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** True if the value is among the options. The compiler checks that each option is of the value's type. */
export const isOneOf = <T>(value: T, ...options: NoInfer<T>[]) => options.includes(value);

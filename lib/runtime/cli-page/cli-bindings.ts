import type { OutputChunk } from '../../engine/export/writers';

// The command exposes its functions as globals of this page. Their arguments are JSON, so bytes travel as base64.

const CHUNK_BYTES = 8 * 2 ** 20;

type Binding = 'writeOut' | 'writeChanges' | 'writeFile' | 'offer' | 'withdraw' | 'callRun';

/** A part of a file that the run saves. `at` is its offset in the file. */
export interface FileChunk {
  name: string;
  base64: string;
  at: number;
  isLast: boolean;
}

export const callBinding = (name: Binding, ...args: unknown[]) => Reflect.get(globalThis, name)(...args);

/** Returns a function that passes each chunk of an export to the command. */
export const chunkWriter = (name: 'writeOut' | 'writeChanges') => async (chunk: OutputChunk) =>
  typeof chunk === 'string' ? callBinding(name, chunk) : callBinding(name, await toBase64(new Blob([chunk])), 'base64');

/** Passes the file at a blob address to the command. */
export async function sendFile({ url, name }: { url: string; name: string }): Promise<void> {
  const blob = await (await fetch(url)).blob();
  for (let at = 0, isLast = false; !isLast; at += CHUNK_BYTES) {
    isLast = at + CHUNK_BYTES >= blob.size;
    const chunk: FileChunk = { name, base64: await toBase64(blob.slice(at, at + CHUNK_BYTES)), at, isLast };
    await callBinding('writeFile', chunk);
  }
}

export const fromBase64 = async (base64: string) =>
  new Blob([await (await fetch(`data:;base64,${base64}`)).arrayBuffer()]);

function toBase64(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) =>
    reader.addEventListener('loadend', () => resolve(String(reader.result).replace(/^[^,]*,?/, ''))),
  );
}

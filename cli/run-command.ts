import { readFile, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isWebAddress } from '../lib/address/normalise';
import { refuseLargeRecipe } from '../lib/recipe/recipe-size';
import { lostPages } from '../lib/report/verdict';
import { fileFault } from './file-fault';
import { withExtension } from './headless';
import { openOutput } from './output';
import { clearProgress, printReport, showProgress } from './terminal';

const POLL_MS = 100;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

interface Options {
  start?: string[];
  out?: string;
  format?: string;
}

/** Gives the exit status. */
export async function runCommand(path: string, { start = [], out, format }: Options): Promise<number> {
  const odd = start.find((url) => !isWebAddress(url.replace(/\[\d+-\d+(:\d+)?\]/g, '1')));
  if (odd !== undefined)
    throw new Error(`--start must be an address that starts with http:// or https://, not “${odd}”.`);
  const recipe = await recipeBytes(path);
  const output = await openOutput(out, format, path);
  let interrupted = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      interrupted = true;
    });
  }
  try {
    return await withExtension(output.write, async (call) => {
      const id = await call('start', recipe.toString('base64'), start).catch((error: Error) => {
        throw new Error(`${path} cannot be run.\n${error.message}`);
      });
      for (let run = await call('look', id); run.state === 'running'; run = await call('look', id)) {
        showProgress(run);
        await (interrupted ? call('stop', id) : sleep(POLL_MS));
      }
      clearProgress();
      const { run, guarded } = await call('write', id, output.format);
      await output.keep();
      printReport(run, guarded, out);
      return run.state === 'finished' && lostPages(run) === 0 ? 0 : 1;
    });
  } finally {
    clearProgress();
    await output.discard();
  }
}

async function recipeBytes(path: string): Promise<Buffer> {
  const unreadable = (error: unknown) => {
    throw new Error(`Cannot read ${path}: ${fileFault(error)}.`);
  };
  refuseLargeRecipe((await stat(path).catch(unreadable)).size);
  return readFile(path).catch(unreadable);
}

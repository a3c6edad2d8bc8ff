import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** A module with all that it imports, as one script for a page. Its exports become `bench`. */
export async function bundle(url) {
  const lib = { entry: fileURLToPath(url), name: 'bench', formats: ['iife'] };
  const define = { 'process.env.NODE_ENV': '"production"' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    define,
    build: { write: false, minify: false, lib },
  });
  return output[0].code;
}

import { chmod } from 'node:fs/promises';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: { ssr: 'cli/gleaner.ts', outDir: 'dist/cli', target: 'node20' },
  ssr: { noExternal: true, external: ['puppeteer-core'] },
  plugins: [{ name: 'executable', closeBundle: () => chmod('dist/cli/gleaner.js', 0o755) }],
});

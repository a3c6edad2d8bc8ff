import { defineConfig } from 'vitest/config';
import { chromeProvider } from './test/support/chrome-provider.js';

export default defineConfig({
  test: {
    projects: [
      {
        // Left to be discovered, a package makes Vite reload the page in the middle of a test.
        optimizeDeps: {
          include: [
            'css-what',
            'fflate',
            'jquery',
            'json-p3',
            'read-excel-file/universal',
            'write-excel-file/universal',
            'dexie',
            'fast-check',
            'html-encoding-sniffer',
            'minisearch',
            'papaparse',
            'tldts',
            'zod',
            '@preact/signals',
            '@mozilla/readability',
          ],
        },
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.js'],
          testTimeout: 60_000,
          browser: {
            enabled: true,
            headless: true,
            ui: false,
            screenshotFailures: false,
            api: { host: '127.0.0.1' },
            provider: chromeProvider(),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
      {
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.js'],
          sequence: { groupOrder: 1 },
          // Most of their time is waiting.
          maxWorkers: 3,
          testTimeout: 120_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 20_000, interval: 40 } },
        },
      },
    ],
  },
});

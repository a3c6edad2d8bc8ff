import { defineConfig } from 'wxt';

export default defineConfig({
  outDir: 'dist',
  outDirTemplate: 'extension',
  imports: false,
  manifest: {
    name: 'Gleaner',
    minimum_chrome_version: '124',
    permissions: [
      'activeTab',
      'alarms',
      'downloads',
      'offscreen',
      'scripting',
      'sidePanel',
      'storage',
      'unlimitedStorage',
      'webRequest',
    ],
    optional_host_permissions: ['*://*/*'],
  },
  hooks: {
    // The panel belongs to the tab it was opened on. A default path would show it beside every tab.
    'build:manifestGenerated': (_, manifest) => {
      delete manifest.side_panel;
    },
  },
  vite: () => ({ build: { modulePreload: false } }),
});

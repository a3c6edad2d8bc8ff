import { defineConfig } from 'wxt';

export default defineConfig({
  outDir: 'dist',
  outDirTemplate: 'extension',
  imports: false,
  zip: { artifactTemplate: '{{name}}-{{version}}.zip' },
  manifest: {
    name: 'Gleaner',
    minimum_chrome_version: '124',
    // The worker and its fetches belong to the ordinary profile, so a run from an incognito window would have that one's cookies.
    incognito: 'not_allowed',
    permissions: [
      'activeTab',
      'alarms',
      'contextMenus',
      'declarativeNetRequestWithHostAccess',
      'downloads',
      'notifications',
      'offscreen',
      'scripting',
      'sidePanel',
      'storage',
      'unlimitedStorage',
      'webRequest',
    ],
    optional_host_permissions: ['*://*/*'],
    commands: { scrape: { description: 'Scrape this page', suggested_key: { default: 'Alt+Shift+G' } } },
  },
  hooks: {
    // The panel belongs to the tab it was opened on. A default path would show it beside every tab.
    'build:manifestGenerated': (_, manifest) => {
      delete manifest.side_panel;
    },
  },
  // Scripts load from the disk, so the advice on sizes for the web does not apply.
  vite: () => ({ build: { modulePreload: false, chunkSizeWarningLimit: 1000 }, worker: { format: 'es' } }),
});

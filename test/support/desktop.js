import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { findOnPath } from '../../cli/find-chrome.js';

/** Elsewhere a test in a real window is skipped where its programs are missing. In CI it fails. */
export const hasDesktop = !!process.env.CI || ['Xvfb', 'openbox', 'xdotool'].every(findOnPath);

/** A screen of its own with a window manager, where Chrome shows its real prompts. */
export async function openDesktop(width, height) {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${width}x${height}x24`, '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '' };
  const manager = spawn('openbox', ['--startup', 'echo ready'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  await once(manager.stdout, 'data');
  return {
    env,
    run: (program, ...args) => execFileSync(program, args, { env, encoding: 'utf8' }),
    close() {
      manager.kill();
      server.kill();
    },
  };
}

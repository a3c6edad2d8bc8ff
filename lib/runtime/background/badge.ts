import { browser } from 'wxt/browser';
import type { Run } from '../../core/model/records';
import { verdictOf } from '../../core/model/verdict';

const [GREEN, AMBER, GREY] = ['#23684a', '#9a4b00', '#5b6158'];
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 0 });

let currentBadge = '';

/** Shows the state of the runs on the toolbar icon. `runs` must be newest first. */
export async function showBadge(runs: Run[]): Promise<void> {
  const [text, color, title] = badgeFor(runs);
  if (currentBadge === text + title) return;
  currentBadge = text + title;
  await Promise.all([
    browser.action.setBadgeText({ text }),
    browser.action.setBadgeBackgroundColor({ color }),
    browser.action.setBadgeTextColor({ color: '#ffffff' }),
    browser.action.setTitle({ title }),
  ]);
}

function badgeFor(runs: Run[]): [text: string, color: string, title: string] {
  const running = runs.filter((run) => run.state === 'running');
  const rows = running.reduce((sum, run) => sum + run.table.rows, 0);
  if (running.length) return [compact.format(rows), GREEN, 'Gleaner is collecting rows'];
  if (runs.some((run) => run.state === 'paused')) return ['II', GREY, 'Gleaner: a run is paused'];
  const [latest] = runs;
  if (latest?.state !== 'finished' || latest.seen) return ['', GREY, 'Gleaner'];
  const { label, tone } = verdictOf(latest);
  return [tone === 'warn' ? '!' : '✓', tone === 'warn' ? AMBER : tone === 'good' ? GREEN : GREY, `Gleaner: ${label}`];
}

import { Check, Puzzle } from 'lucide-preact';
import { browser } from 'wxt/browser';
import { Logo } from '../shared/controls/brand';
import { useAsync } from '../shared/controls/use-async';
import { useHash } from '../shared/controls/use-hash';
import { useTutorialProgress } from './use-tutorial-progress';
import './welcome.css';

/** Teaches the three clicks, on the real popup and panel. */
export function Welcome() {
  const path = useHash();
  const { clicks, isPinned } = useTutorialProgress();
  const { value: shortcut } = useAsync(
    async () => (await browser.commands.getAll()).find(({ name }) => name === 'scrape')?.shortcut,
    [],
  );
  const steps = [
    [
      'Click Gleaner’s icon',
      isPinned ? (
        'It is in the toolbar, at the top right.'
      ) : (
        <>
          It is behind the <Puzzle size={14} role="img" aria-label="puzzle piece" /> at the top right. Pin it there.
        </>
      ),
    ],
    ['Choose “Scrape this page”', 'The table appears beside the page.'],
    ['Click “Run”', 'Gleaner reads all three pages.'],
  ];
  return (
    <main class="lesson">
      <h1 class="row">
        <Logo size={28} /> A website becomes a table in three clicks
      </h1>
      <ol>
        {steps.map(([name, hint], i) => (
          <li key={name} class="card" aria-current={i === clicks && 'step'}>
            <span class="number">{i < clicks ? <Check size={16} role="img" aria-label="Done" /> : i + 1}</span>
            <b>{name}</b>
            <span class="soft">{hint}</span>
          </li>
        ))}
      </ol>
      <p role="status">
        {clicks < steps.length ? (
          'Try them now on this practice shop. It is part of Gleaner, so nothing leaves your computer.'
        ) : (
          <>
            <b>That is all: “Download CSV”, in the panel or behind the icon, saves the table.</b> “Open each item” adds
            what the seeds’ own pages say. On any website, you can also right-click and choose “Scrape this page”
            {shortcut && `, or press ${shortcut}`}.
          </>
        )}
      </p>
      <iframe key={path} title="Practice shop" src={`/practice.html#${path}`} />
    </main>
  );
}

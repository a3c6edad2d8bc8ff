import { Brand } from '../controls/brand';
import './run.css';

/** The first tab of a run's own window. */
export function RunWindowNotice() {
  return (
    <main class="reading stack">
      <Brand />
      <h1>This window belongs to a run</h1>
      <p>Gleaner reads pages in the tabs beside this one, because the site draws them with JavaScript.</p>
      <p>You can cover the window and go on working. It closes by itself at the end, and closing it pauses the run.</p>
    </main>
  );
}

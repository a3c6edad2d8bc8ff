import { FlaskConical, Play } from 'lucide-preact';
import { TRIAL_ITEMS, TRIAL_PAGES } from '../../lib/crawl/trial';
import { Button } from '../shared/button';

export function RunButtons({ disabled, onRun }: { disabled?: boolean; onRun(trial: boolean): unknown }) {
  const trial = `A short run: ${TRIAL_PAGES} pages and ${TRIAL_ITEMS} items`;
  return (
    <>
      <Button icon={FlaskConical} title={trial} disabled={disabled} onClick={() => onRun(true)}>
        Trial
      </Button>
      <Button look="primary" icon={Play} disabled={disabled} onClick={() => onRun(false)}>
        Run
      </Button>
    </>
  );
}

import { FlaskConical, Play } from 'lucide-preact';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { TRIAL_ITEMS, TRIAL_PAGES } from '../../../lib/engine/crawl/trial';
import { describeStart } from '../../../lib/runtime/panel/describe-start';
import { Button } from '../controls/button';

interface Props {
  disabled?: boolean;
  /** True if a finished run is on show, so that its download is the primary button. */
  isDone?: boolean;
  recipe: Recipe;
  onRun(trial: boolean): unknown;
}

export function RunButtons({ disabled, isDone, recipe, onRun }: Props) {
  const trial = `A short run: ${TRIAL_PAGES} pages and ${TRIAL_ITEMS} items`;
  return (
    <>
      <Button icon={FlaskConical} title={trial} disabled={disabled} onClick={() => onRun(true)}>
        Trial
      </Button>
      <Button
        variant={isDone ? undefined : 'primary'}
        icon={Play}
        title={describeStart(recipe)}
        disabled={disabled}
        onClick={() => onRun(false)}
      >
        Run
      </Button>
    </>
  );
}

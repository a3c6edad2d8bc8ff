import { CalendarClock } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Recipe } from '../../lib/recipe/schema';
import { columnsOf } from '../../lib/recipe/scopes';
import { lacksStart } from '../../lib/recipe/start';
import { db } from '../../lib/store/database';
import type { Watch } from '../../lib/store/records';
import { dayAndTime, nextTime, scheduleWords } from '../../lib/watch/schedule';
import { Button } from '../shared/button';
import { useLive } from '../shared/use-live';
import { ScheduleDialog } from './schedule-dialog';

const useWatch = (id?: number) => useLive(() => db.watches.get(id ?? 0), [id]);

interface Props {
  recipe: Recipe;
  id?: number;
  /** Stores a recipe that is still being built, and gives its id. */
  store?(): Promise<number>;
  look: 'quiet' | 'link';
}

export function ScheduleButton({ recipe, id, store, look }: Props) {
  const watch = useWatch(id);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        look={look}
        icon={look === 'quiet' ? CalendarClock : undefined}
        disabled={lacksStart(recipe) || !columnsOf(recipe).length}
        onClick={() => setOpen(true)}
      >
        Schedule
      </Button>
      {isOpen && (
        <ScheduleDialog
          recipe={recipe}
          watch={watch}
          recipeId={store ?? (() => id as number)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

function nextWords({ schedule, since = 0 }: Watch): string | undefined {
  const next = schedule && nextTime(schedule, since);
  return schedule && next ? `${scheduleWords(schedule)}. Next run: ${dayAndTime(next)}` : undefined;
}

export function NextRun({ id }: { id?: number }) {
  const watch = useWatch(id);
  const words = watch && nextWords(watch);
  return words ? (
    <p class="soft row">
      <CalendarClock size={14} aria-hidden /> {words}
    </p>
  ) : null;
}

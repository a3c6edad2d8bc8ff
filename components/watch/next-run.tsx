import { CalendarClock } from 'lucide-preact';
import { db } from '../../lib/store/database';
import { dayAndTime, nextTime, scheduleWords } from '../../lib/watch/schedule';
import { useLive } from '../shared/use-live';

export const useWatch = (id?: number) => useLive(() => db.watches.get(id ?? 0), [id]);

export function NextRun({ id }: { id?: number }) {
  const { schedule, since = 0 } = useWatch(id) ?? {};
  const next = schedule && nextTime(schedule, since);
  if (!schedule || !next) return null;
  return (
    <p class="soft row">
      <CalendarClock size={14} aria-hidden /> {scheduleWords(schedule)}. Next run: {dayAndTime(next)}
    </p>
  );
}

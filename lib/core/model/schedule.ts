import { formatList } from '../base/text';

export const INTERVAL_HOURS = [1, 2, 3, 4, 6, 8, 12, 24];
export const EVERY_DAY = [1, 2, 3, 4, 5, 6, 0];

/** When a recipe runs by itself, in local time. */
export interface Schedule {
  /** A time such as "08:30". With fewer than 24 hours between runs, it is one of the day's times. */
  at: string;
  hours: number;
  /** The days of the week, with 0 for Sunday. */
  days: number[];
}

/** The first time after `since`. A time that the change to summer time skips comes an hour later. */
export function nextRunTime({ at, hours, days }: Schedule, since: number): number | undefined {
  const [hour = 0, minute = 0] = at.split(':').map(Number);
  const from = new Date(since);
  for (let day = 0; day <= 7; day++)
    for (let each = hour % hours; each < 24; each += hours) {
      const time = new Date(from.getFullYear(), from.getMonth(), from.getDate() + day, each, minute);
      if (time.getTime() > since && days.includes(time.getDay())) return time.getTime();
    }
}

/** 1 January 2023 was a Sunday. */
export const dayName = (day: number) => new Date(2023, 0, 1 + day).toLocaleDateString('en', { weekday: 'short' });

export function describeSchedule({ at, hours, days }: Schedule): string {
  const on = days.length < 7 ? formatList(EVERY_DAY.filter((day) => days.includes(day)).map(dayName), 7) : '';
  if (hours === 24) return `${on || 'Daily'} at ${at}`;
  return `Every ${hours > 1 ? `${hours} hours` : 'hour'}${on && ` on ${on}`}`;
}

export const dayAndTime = (time: number) =>
  new Date(time).toLocaleString(undefined, {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
  });

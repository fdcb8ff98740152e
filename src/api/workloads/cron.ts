import { DAY, MINUTE } from '../../engine/duration';

// The five-field schedules that a CronJob takes, read in UTC.

const MACROS: Partial<Record<string, string>> = {
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
  '@monthly': '0 0 1 * *',
  '@weekly': '0 0 * * 0',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@hourly': '0 * * * *',
};
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'sun mon tue wed thu fri sat'.split(' ');
/** A schedule with no time in five years, such as the 30th of February, has none. */
const HORIZON_MS = 5 * 366 * DAY;

export interface Schedule {
  minutes: number[];
  hours: number[];
  days: number[];
  months: number[];
  weekdays: number[];
  /** If both day fields are restricted, a day need only match one. */
  eitherDay: boolean;
}

/** Empty if the field is malformed or out of range. */
function valuesOf(field: string, least: number, most: number, names: string[] = []): number[] {
  const numberOf = (word: string): number => (names.includes(word) ? least + names.indexOf(word) : Number(word));
  const values = new Set<number>();
  for (const part of field.toLowerCase().split(',')) {
    const [whole, first, last, step] = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(part) ?? [];
    const from = first ? numberOf(first) : least;
    const to = last ? numberOf(last) : first && !step ? from : most;
    if (!whole || !(least <= from && from <= to && to <= most) || Number(step) === 0) return [];
    for (let value = from; value <= to; value += Number(step ?? 1)) values.add(value);
  }
  return [...values].sort((a, b) => a - b);
}

/** Undefined if it is no schedule. */
export function parseSchedule(text: string): Schedule | undefined {
  const [minute = '', hour = '', day = '', month = '', weekday = '', extra] = (MACROS[text] ?? text)
    .trim()
    .split(/\s+/);
  const fields = {
    minutes: valuesOf(minute, 0, 59),
    hours: valuesOf(hour, 0, 23),
    days: valuesOf(day, 1, 31),
    months: valuesOf(month, 1, 12, MONTHS),
    weekdays: valuesOf(weekday, 0, 6, WEEKDAYS),
  };
  if (extra || Object.values(fields).some((values) => values.length === 0)) return undefined;
  return { ...fields, eitherDay: ![day, weekday].some((field) => /^[*?](?:\/1)?$/.test(field)) };
}

/** The nearest time of the schedule that is later than `epochMs` or, going back, no later. Infinite if there is none. */
export function nearestTimeMs(schedule: Schedule, epochMs: number, direction: 1 | -1): number {
  const times = schedule.hours.flatMap((hour) => schedule.minutes.map((minute) => (hour * 60 + minute) * MINUTE));
  if (direction < 0) times.reverse();
  for (let dayMs = Math.floor(epochMs / DAY) * DAY; Math.abs(dayMs - epochMs) < HORIZON_MS; dayMs += direction * DAY) {
    const date = new Date(dayMs);
    const [onDay, onWeekday] = [
      schedule.days.includes(date.getUTCDate()),
      schedule.weekdays.includes(date.getUTCDay()),
    ];
    if (
      !schedule.months.includes(date.getUTCMonth() + 1) ||
      !(schedule.eitherDay ? onDay || onWeekday : onDay && onWeekday)
    )
      continue;
    const time = times.find((ms) => (direction > 0 ? dayMs + ms > epochMs : dayMs + ms <= epochMs));
    if (time !== undefined) return dayMs + time;
  }
  return direction * Infinity;
}

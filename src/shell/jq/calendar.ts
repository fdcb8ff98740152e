import { DAY, SECOND } from '../../engine/duration';

// C's `struct tm`, and the functions on it that jq leaves to its host. The only zone is UTC.

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const SHORTHANDS: Record<string, string> = { T: '%H:%M:%S', F: '%Y-%m-%d', R: '%H:%M', D: '%m/%d/%y' };

function namePattern(names: string[]): string {
  return names.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|');
}

const DAY_OF_MONTH = '3[01]|[12]\\d|0?[1-9]';
const FIELDS: Record<string, string> = {
  ...{ Y: '\\d{1,4}', y: '\\d\\d?', m: '1[0-2]|0?[1-9]', d: DAY_OF_MONTH, e: DAY_OF_MONTH },
  ...{
    H: '2[0-3]|[01]?\\d',
    M: '[0-5]?\\d',
    S: '6[01]|[0-5]?\\d',
    s: '\\d+',
    z: 'Z|[+-]\\d\\d(?::?\\d\\d)?',
    Z: '\\w*',
  },
  ...{ b: namePattern(MONTHS), B: namePattern(MONTHS), a: namePattern(WEEKDAYS), A: namePattern(WEEKDAYS) },
};

/** The fields of a `struct tm`, in order. */
export function brokenDown(seconds: number): number[] {
  const date = new Date(seconds * SECOND);
  const year = date.getUTCFullYear();
  const clock = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
  const dayOfYear = Math.floor((date.getTime() - Date.UTC(year, 0)) / DAY);
  return [...clock, date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay(), dayOfYear, 0];
}

export function secondsOf([second, minute, hour, day, month, year = 0]: Iterable<number>): number {
  return Date.UTC(year + 1900, month, day, hour, minute, second) / SECOND;
}

/** As `strptime`, which reads a zone and does not apply it. Undefined if the text does not match, or the format is unknown. */
export function parseTime(text: string, format: string): { seconds: number; length: number } | undefined {
  const codes: string[] = [];
  const pattern = format
    .replace(/%(.)/g, (whole, code: string) => SHORTHANDS[code] ?? whole)
    .replace(/%(.)|(\s+)|\W/g, (whole, code?: string, space?: string) => {
      if (!code) return space ? '\\s*' : `\\${whole}`;
      codes.push(code);
      return ` *(${FIELDS[code] ?? '(?!)'})`;
    });
  const match = new RegExp(`^${pattern}`, 'i').exec(text);
  if (!match) return undefined;
  const found = Object.fromEntries(codes.map((code, at) => [code, match[at + 1]]));
  const { s, y, Y = y ? Number(y) + (Number(y) < 69 ? 2000 : 1900) : 1900, m = 1, e = 0, d = e, H, M, S } = found;
  const monthName = (found.b ?? found.B)?.toLowerCase();
  const month = monthName ? MONTHS.findIndex((name) => name.toLowerCase().startsWith(monthName)) : Number(m) - 1;
  const fields = [S, M, H, d, month, Number(Y) - 1900].map((field) => Number(field ?? 0));
  return { seconds: s ? Number(s) : secondsOf(fields), length: match[0].length };
}

import { DAY, HOUR, MINUTE, SECOND } from '../../engine/duration';
import type { Command } from '../command';
import { Failure } from '../failure';
import { MONTHS, WEEKDAYS } from '../jq/calendar';
import { readOptions } from '../text/options';

const OPTIONS = 'u|utc|universal d|date: I|iso-8601? rfc-3339: R|rfc-email';
const NAMED_FORMATS = new Map(
  Object.entries({
    ...{ I: '%F', Idate: '%F', Iminutes: '%FT%R%:z', Iseconds: '%FT%T%:z', R: '%a, %d %b %Y %T %z' },
    ...{ 'rfc-3339date': '%F', 'rfc-3339seconds': '%F %T%:z', 'rfc-3339ns': '%F %T.%N%:z' },
  }),
);
const UNITS: Record<string, number> = { sec: SECOND, min: MINUTE, hou: HOUR, day: DAY, wee: 7 * DAY };
const ABSOLUTE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(Z|UTC|[+-]\d\d:\d\d)?/;
const RELATIVE = /([+-]?) ?(\d+) ?(sec|min|hou|day|wee)(?:ond|ute|r|k)?s?( ago)?/g;

/** Reads `@SECONDS`, an ISO time, and offsets such as `5 minutes ago`. */
function timeOf(text: string, nowMs: number): number {
  if (/^@-?\d+$/.test(text)) return Number(text.slice(1)) * SECOND;
  const [absolute = '', day, time = '00:00', zone = 'Z'] = ABSOLUTE.exec(text) ?? [];
  let ms = day ? Date.parse(`${day}T${time}${zone.replace('UTC', 'Z')}`) : nowMs;
  // JavaScript would take the 30th of February.
  if (day && new Date(day).getUTCDate() !== Number(day.slice(-2))) return NaN;
  // GNU's reads a signed number after a time as its zone.
  if (/:\d\d$/.test(absolute.trim()) && zone === 'Z' && /^\s*[+-]/.test(text.slice(absolute.length))) return NaN;
  if (text.trim() === '') return nowMs - (nowMs % DAY);
  const rest = text.slice(absolute.length).replace('yesterday', '-1 day').replace('tomorrow', '+1 day');
  for (const [, sign, amount, unit = '', ago] of rest.matchAll(RELATIVE))
    ms += Number(amount) * (UNITS[unit] ?? 0) * ((sign === '-') === Boolean(ago) ? 1 : -1);
  return /^\s*(now|today)?\s*$/.test(rest.replace(RELATIVE, '')) ? ms : NaN;
}

function format(pattern: string, date: Date): string {
  const [weekday = '', d = '', month = '', Y = '', T = ''] = date.toUTCString().split(/,? /);
  const [H = '', M = '', S = ''] = T.split(':');
  const m = String(date.getUTCMonth() + 1).padStart(2, '0');
  const millis = String(date.getUTCMilliseconds()).padStart(3, '0');
  const fields: Record<string, string> = {
    ...{ Y, m, d, H, M, S, T, y: Y.slice(2), F: `${Y}-${m}-${d}`, R: `${H}:${M}`, a: weekday, b: month },
    ...{ e: d.replace(/^0/, ' '), s: String(Math.floor(date.getTime() / SECOND)), N: `${millis}000000`, '3N': millis },
    ...{ D: `${m}/${d}/${Y.slice(2)}`, A: WEEKDAYS[date.getUTCDay()] ?? '', B: MONTHS[date.getUTCMonth()] ?? '' },
    ...{ Z: 'UTC', z: '+0000', ':z': '+00:00', n: '\n', t: '\t', '%': '%' },
  };
  return pattern.replace(/%(3N|:z|.)/g, (whole, code: string) => {
    if (fields[code] === undefined) throw new Failure(`date: the format ${whole} is not supported here`);
    return fields[code];
  });
}

export default {
  names: ['date'],
  run(call, words): void {
    const options = readOptions('date', words, OPTIONS);
    const { clock } = call.world.engine;
    call.reads('*');
    const named = options.latest('I', 'rfc-3339', 'R');
    const usual = named ? NAMED_FORMATS.get(named + options.last(named)) : '%a %b %e %T %Z %Y';
    const [pattern = `+${usual}`, extra] = options.operands;
    if (!usual || extra !== undefined)
      throw new Failure(`date: '${words.join(' ')}' is invalid, or not supported here`);
    if (!options.has('u') && !/^(UTC0?|Etc\/UTC|GMT|)$/.test(call.exported.TZ ?? ''))
      throw new Failure('date: the only time zone here is UTC');
    const asked = options.last('d') ?? 'now';
    const date = new Date(timeOf(asked, clock.epochMs + clock.nowMs));
    if (Number.isNaN(date.getTime()) || !pattern.startsWith('+'))
      throw new Failure(`date: invalid date '${pattern.startsWith('+') ? asked : pattern}'`);
    call.print(format(pattern.slice(1), date));
  },
} satisfies Command;

import { DAY, HOUR, MINUTE, SECOND } from '../../engine/duration';
import type { Command } from '../command';
import { Failure } from '../failure';
import { parseFlags, type Flags } from '../flags';

const FLAGS: Flags = {
  utc: { type: 'boolean', short: 'u', help: 'The only zone here.' },
  date: { type: 'string', short: 'd', help: 'Another time than now.' },
  'iso-8601': { type: 'string', bare: 'date', choices: ['date', 'minutes', 'seconds'], help: 'ISO 8601.' },
};
const ISO_FORMATS: Record<string, string> = { date: '%F', minutes: '%FT%R%:z', seconds: '%FT%T%:z' };
const UNITS: Record<string, number> = { sec: SECOND, min: MINUTE, hou: HOUR, day: DAY, wee: 7 * DAY };
const ABSOLUTE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(Z|UTC|[+-]\d\d:\d\d)?/;
const RELATIVE = /([+-]?) ?(\d+) ?(sec|min|hou|day|wee)(?:ond|ute|r|k)?s?( ago)?/g;

/** Reads `@SECONDS`, an ISO time, and offsets such as `5 minutes ago`. */
function timeOf(text: string, nowMs: number): number {
  if (/^@-?\d+$/.test(text)) return Number(text.slice(1)) * SECOND;
  const [absolute = '', day, time = '00:00', zone = 'Z'] = ABSOLUTE.exec(text) ?? [];
  let ms = day ? Date.parse(`${day}T${time}${zone.replace('UTC', 'Z')}`) : nowMs;
  const rest = text.slice(absolute.length);
  for (const [, sign, amount, unit = '', ago] of rest.matchAll(RELATIVE))
    ms += Number(amount) * (UNITS[unit] ?? 0) * ((sign === '-') === Boolean(ago) ? 1 : -1);
  return /^\s*(now)?\s*$/.test(rest.replace(RELATIVE, '')) ? ms : NaN;
}

function format(pattern: string, date: Date): string {
  const [weekday = '', d = '', month = '', Y = '', T = ''] = date.toUTCString().split(/,? /);
  const [H = '', M = '', S = ''] = T.split(':');
  const m = String(date.getUTCMonth() + 1).padStart(2, '0');
  const millis = String(date.getUTCMilliseconds()).padStart(3, '0');
  const fields: Record<string, string> = {
    ...{ Y, m, d, H, M, S, T, y: Y.slice(2), F: `${Y}-${m}-${d}`, R: `${H}:${M}`, a: weekday, b: month },
    ...{ e: d.replace(/^0/, ' '), s: String(Math.floor(date.getTime() / SECOND)), N: `${millis}000000`, '3N': millis },
    ...{ Z: 'UTC', z: '+0000', ':z': '+00:00', n: '\n', t: '\t', '%': '%' },
  };
  return pattern.replace(/%(3N|:z|.)/g, (whole, code: string): string => {
    if (fields[code] === undefined) throw new Failure(`date: the format ${whole} is not supported here`);
    return fields[code];
  });
}

export default {
  names: ['date'],
  run(call, words): void {
    const args = parseFlags(
      words.map((word): string => word.replace(/^-I(.*)/, (_, unit) => `--iso-8601${unit && `=${unit}`}`)),
      FLAGS,
      'date',
    );
    const { clock } = call.world.engine;
    call.reads('*');
    const [pattern = `+${ISO_FORMATS[args.string('iso-8601') ?? ''] ?? '%a %b %e %T %Z %Y'}`] = args.limited(1);
    const asked = args.string('date') ?? 'now';
    const date = new Date(timeOf(asked, clock.epochMs + clock.nowMs));
    if (Number.isNaN(date.getTime()) || !pattern.startsWith('+'))
      throw new Failure(`date: invalid date '${pattern.startsWith('+') ? asked : pattern}'`);
    call.print(format(pattern.slice(1), date));
  },
} satisfies Command;

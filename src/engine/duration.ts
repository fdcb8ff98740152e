export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const GO_UNITS: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  μs: 1e-3,
  ms: 1,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
};
const SCENARIO_UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };

function sumParts(text: string, units: Record<string, number>): number | undefined {
  if (text === '0') return 0;
  let totalMs = 0;
  let consumed = 0;
  for (const [part, amount, unit = ''] of text.matchAll(/(\d+(?:\.\d*)?|\.\d+)([a-zµμ]{1,2})/gy)) {
    const unitMs = units[unit];
    if (unitMs === undefined) return undefined;
    totalMs += Number(amount) * unitMs;
    consumed += part.length;
  }
  return consumed > 0 && consumed === text.length ? Math.round(totalMs) : undefined;
}

/** Milliseconds, as Go's `time.ParseDuration` reads the text: signed, and with no days. */
export function parseGoDuration(text: string): number | undefined {
  const magnitude = sumParts(text.replace(/^[+-]/, ''), GO_UNITS);
  return magnitude && text.startsWith('-') ? -magnitude : magnitude;
}

/** Milliseconds, for a duration in a scenario or a `sim` command, such as `12m30s` or `2d`. */
export function parseDuration(text: string): number | undefined {
  return sumParts(text, SCENARIO_UNITS);
}

/** The short form that `parseDuration` reads back exactly: `1h5m`, `12m30.25s`, `0s`. */
export function formatDuration(durationMs: number): string {
  if (durationMs < 0) return `-${formatDuration(-durationMs)}`;
  const hours = Math.floor(durationMs / HOUR);
  const minutes = Math.floor((durationMs % HOUR) / MINUTE);
  const seconds = (durationMs % MINUTE) / SECOND;
  return `${hours ? `${hours}h` : ''}${minutes ? `${minutes}m` : ''}${seconds ? `${seconds}s` : ''}` || '0s';
}

/** As Go prints a duration: `10m0s`. */
export function formatGoDuration(durationMs: number): string {
  if (durationMs < 0) return `-${formatGoDuration(-durationMs)}`;
  if (durationMs > 0 && durationMs < SECOND) return `${durationMs}ms`;
  const hours = durationMs >= HOUR ? `${Math.floor(durationMs / HOUR)}h` : '';
  const minutes = durationMs >= MINUTE ? `${Math.floor((durationMs % HOUR) / MINUTE)}m` : '';
  return `${hours}${minutes}${(durationMs % MINUTE) / SECOND}s`;
}

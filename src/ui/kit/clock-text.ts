import { HOUR, MINUTE, SECOND } from '../../engine/duration';

/** Simulated time as a stopwatch shows it: `3:20`, `1:35:00`, or with `precise`, `3:20.045`. */
export function clockText(atMs: number, precise: boolean = false): string {
  const padded = (amount: number, digits: number = 2): string => String(Math.floor(amount)).padStart(digits, '0');
  const minutes = (atMs % HOUR) / MINUTE;
  const lead = atMs >= HOUR ? `${Math.floor(atMs / HOUR)}:${padded(minutes)}` : padded(minutes, 1);
  return `${lead}:${padded((atMs % MINUTE) / SECOND)}${precise ? `.${padded(atMs % SECOND, 3)}` : ''}`;
}

import { scaledValue, type IntOrPercent } from '../../api/quantity';

/** How many Machines may be other than healthy for remediation to go ahead. */
export interface Limit {
  min: number;
  max: number;
  text: string;
}

/** A percentage rounds down. One that cannot be read allows nothing. */
export function limitOf(maxUnhealthy: IntOrPercent, total: number): Limit {
  const value = /^\d+$/.test(String(maxUnhealthy)) ? Number(maxUnhealthy) : maxUnhealthy;
  const max = Math.max(0, scaledValue(value, total, 'down') ?? 0);
  return {
    min: 0,
    max,
    text: `at most ${max}${typeof value === 'number' ? '' : ` (${value} of ${total}, rounded down)`}`,
  };
}

/** Of a range such as `[3-5]`. */
export function rangeOf(range: string): Limit {
  const [min = 0, max = 0] = range.slice(1, -1).split('-').map(Number);
  return { min, max, text: `only ${min} to ${max}` };
}

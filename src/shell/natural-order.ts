import { compareText } from '../engine/order';

function padded(text: string): string {
  return text.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

/** Runs of digits compare as numbers, so that `web-2` comes before `web-10`. */
export function compareNaturally(a: string, b: string): number {
  return compareText(padded(a), padded(b));
}

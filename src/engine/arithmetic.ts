// Browsers may differ in the last digit of Math.log and Math.exp. Adding, multiplying and dividing are exact everywhere.

/** For a number of 1 or more. */
export function naturalLog(value: number): number {
  let [rest, halvings] = [value, 0];
  for (; rest >= 2; halvings++) rest /= 2;
  const ratio = (rest - 1) / (rest + 1);
  let series = 0;
  for (let odd = 35; odd > 0; odd -= 2) series = series * ratio * ratio + 1 / odd;
  return halvings * Math.LN2 + 2 * ratio * series;
}

/** For a number of 0 or less. */
export function exponential(value: number): number {
  let [rest, scale] = [value, 1];
  for (; rest < -Math.LN2 && scale > 0; rest += Math.LN2) scale /= 2;
  let series = 1;
  for (let term = 20; term > 0 && scale > 0; term--) series = 1 + (series * rest) / term;
  return scale * series;
}

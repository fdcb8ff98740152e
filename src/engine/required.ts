/**
 * A value that an earlier step has made sure of, in a way that types cannot follow: a chart's guard, most often.
 * Without it the model has a defect, or a replaced guard has let a state run too soon, so the run stops.
 */
export function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('a step ran without a value that an earlier guard or step must ensure');
  return value;
}

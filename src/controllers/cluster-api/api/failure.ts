import type { Machine } from './types';

/** Whether it has v1beta1's `failureReason` or `failureMessage`. What follows from that depends on the release. */
export function reportsFailure({ status }: Machine): boolean {
  const { failureReason, failureMessage } = status?.deprecated?.v1beta1 ?? {};
  return (failureReason ?? failureMessage) !== undefined;
}

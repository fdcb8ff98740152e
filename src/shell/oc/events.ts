import { Events, type Event } from '../../api/kinds/core';
import type { Clock } from '../../engine/clock';
import { compareText } from '../../engine/order';
import type { Invocation } from '../invocation';
import { humanDuration } from '../../api/human-duration';

/** Oldest first. Without a namespace, those of all. */
export function eventsIn(call: Invocation, server: string, namespace: string | undefined): Event[] {
  call.reads(Events.id);
  return call.world.api
    .view(server)
    .table(Events)
    .inCreationOrder()
    .filter(
      ({ metadata, involvedObject }) => involvedObject && (namespace ?? metadata.namespace) === metadata.namespace,
    )
    .sort((a, b) => compareText(a.lastTimestamp, b.lastTimestamp));
}

/** `2m`, or `10s (x3 over 2m)`. */
export function seenText({ count, firstTimestamp, lastTimestamp }: Event, clock: Clock): string {
  if (!lastTimestamp) return '<unknown>';
  const last = humanDuration(clock.ageMs(lastTimestamp));
  return count > 1 ? `${last} (x${count} over ${humanDuration(clock.ageMs(firstTimestamp))})` : last;
}

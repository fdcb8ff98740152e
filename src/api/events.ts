import { hashText, toHex } from '../engine/hash';
import type { Client } from './client';
import { Events, Namespaces, type Event } from './kinds/core';
import { isDeleting, type KubeObject } from './object';

export type EventReport = Pick<Event, 'type' | 'reason' | 'message'>;

/** Creates an Event about an object, or counts one more of an identical Event. */
export function recordEvent(client: Client, about: KubeObject, report: EventReport): void {
  const { name: subject, namespace = 'default', uid } = about.metadata;
  const home = client.view.get(Namespaces, undefined, namespace);
  if (!home || isDeleting(home)) return;
  const identity = `${uid} ${report.reason} ${report.message}`;
  const name = `${subject.slice(0, 230).replace(/[.-]+$/, '')}.${toHex(hashText(identity))}${toHex(hashText(identity, 1))}`;
  const now = client.api.engine.clock.timestamp();
  const existing = client.view.get(Events, namespace, name);
  if (existing) {
    client.patch(Events, existing, { count: existing.count + 1, lastTimestamp: now });
    return;
  }
  client.create(Events, {
    metadata: { name, namespace },
    involvedObject: {
      apiVersion: about.apiVersion,
      kind: about.kind,
      name: subject,
      namespace: about.metadata.namespace,
      uid,
    },
    ...report,
    source: { component: client.origin.actor },
    count: 1,
    firstTimestamp: now,
    lastTimestamp: now,
  });
}

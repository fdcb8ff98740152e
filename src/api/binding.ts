import type { Client } from './client';
import { withConditions } from './conditions';
import { ApiError } from './errors';
import { Pods, type Pod } from './kinds/workloads';
import { mergePatch } from './merge-patch';
import type { Named } from './object';

/** The binding subresource: one write gives a pod its Node and marks it scheduled. */
export function bind(client: Client, target: Named, nodeName: string): Pod {
  const { api, server, origin } = client;
  const pod = client.get(Pods, target);
  const { metadata, spec, status } = pod;
  if (spec.nodeName)
    throw new ApiError('Conflict', `pod ${metadata.name} is already assigned to node "${spec.nodeName}"`);
  const scheduled = { type: 'PodScheduled', status: 'True' } as const;
  const conditions = withConditions(status?.conditions, [scheduled], api.engine.clock.timestamp());
  const bound = mergePatch(pod, { spec: { nodeName }, status: { conditions, nominatedNodeName: null } });
  return api.commit(server, Pods, 'update', bound, origin);
}

import { ROLE_LABEL_PREFIX } from '../../../api/kinds/node';
import { MAPI_ROLE_LABEL } from '../api/names';
import { readProviderSpec } from '../api/provider-spec';
import type { MapiMachine } from '../api/types';
import { labelOf, nameOf } from '../../../api/object';
import type { LaunchRequest } from '../../../cloud/instance';
import { PLATFORMS } from '../../../platforms';
import type { Installation } from '../../../api/installation';
import { changesIn } from '../spec-changes/changes';

const MASTER_ROLE = `${ROLE_LABEL_PREFIX}master`;

/**
 * A real Node is labelled and tainted by the node link while it is still NotReady. Ours appears Ready,
 * so it registers with them. A platform that has no cloud here borrows the cluster's.
 */
export function launchRequest(
  machine: MapiMachine,
  { platform: clusterPlatform, profile }: Installation,
  nodeServer: string,
): LaunchRequest {
  const { platform = clusterPlatform, type, size, region, zone } = readProviderSpec(machine.spec, clusterPlatform);
  const master = labelOf(machine, MAPI_ROLE_LABEL) === 'master';
  const spot = PLATFORMS[platform].machineApi.isSpot?.(machine.spec.providerSpec?.value ?? {}, changesIn(profile));
  return {
    machine: nameOf(machine),
    platform,
    type,
    size,
    region,
    zone: zone ?? (region && PLATFORMS[platform].machineApi.defaultZone?.(region)),
    nodeServer,
    spot,
    role: master ? 'control-plane' : 'worker',
    nodeLabels: { ...(master && { [MASTER_ROLE]: '' }), ...machine.spec.metadata?.labels },
    nodeTaints: [...(master ? [{ key: MASTER_ROLE, effect: 'NoSchedule' }] : []), ...(machine.spec.taints ?? [])],
  };
}

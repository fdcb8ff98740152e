import type { Platform } from '../../../api/api';
import { ROLE_LABEL_PREFIX } from '../../../api/kinds/node';
import { MAPI_ROLE_LABEL } from '../../../api/machine-api/names';
import { readProviderSpec } from '../../../api/machine-api/provider-spec';
import type { MapiMachine } from '../../../api/machine-api/types';
import type { JsonObject } from '../../../api/merge-patch';
import { labelOf, nameOf } from '../../../api/object';
import type { Instance, InstanceState, LaunchRequest } from '../../../cloud/instance';
import type { LaunchRefusal } from '../../../cloud/platform';

/** What differs between openshift/machine-api-provider-aws, -azure and -gcp. */
interface Actuator {
  /** The refusals that do not arrive as HTTP 4xx, and so are retried instead of failing the Machine. */
  retried: readonly LaunchRefusal[];
  /** Whether a Machine stays Provisioning until its instance runs. */
  awaitsRunning: boolean;
  stateNames: Record<InstanceState, string>;
  providerStatus(instance: Instance, state: string): JsonObject;
  launchError(machine: string, message: string): string;
}

export const ACTUATORS: Record<Platform, Actuator> = {
  aws: {
    retried: ['capacity'],
    awaitsRunning: true,
    stateNames: {
      pending: 'pending',
      running: 'running',
      stopped: 'stopped',
      'shutting-down': 'shutting-down',
      terminated: 'terminated',
    },
    providerStatus: ({ providerId }, state) => ({ instanceId: providerId.split('/').at(-1), instanceState: state }),
    launchError: (_, message): string => `error launching instance: ${message}`,
  },
  azure: {
    retried: [],
    awaitsRunning: false,
    stateNames: {
      pending: 'Creating',
      running: 'Running',
      stopped: 'Stopped',
      'shutting-down': 'Deleting',
      terminated: 'Deleting',
    },
    providerStatus: ({ providerId }, state) => ({ vmId: providerId.replace('azure://', ''), vmState: state }),
    launchError: (machine, message): string => `failed to reconcile machine "${machine}": ${message}`,
  },
  gcp: {
    retried: ['capacity'],
    awaitsRunning: true,
    stateNames: {
      pending: 'PROVISIONING',
      running: 'RUNNING',
      stopped: 'TERMINATED',
      'shutting-down': 'STOPPING',
      terminated: 'TERMINATED',
    },
    providerStatus: ({ machine }, state) => ({ instanceId: machine, instanceState: state }),
    launchError: (_, message): string => `error launching instance: ${message}`,
  },
};

const MASTER_ROLE = `${ROLE_LABEL_PREFIX}master`;

/**
 * A real Node is labelled and tainted by the node link while it is still NotReady. Ours appears Ready,
 * so it registers with them. A platform that has no cloud here borrows the cluster's.
 */
export function launchRequest(machine: MapiMachine, clusterPlatform: Platform, nodeServer: string): LaunchRequest {
  const { platform = clusterPlatform, type, size, region, zone } = readProviderSpec(machine.spec, clusterPlatform);
  const master = labelOf(machine, MAPI_ROLE_LABEL) === 'master';
  return {
    machine: nameOf(machine),
    platform,
    type,
    size,
    region,
    // Without a zone, the subnet would decide.
    zone: zone ?? (platform === 'aws' && region ? `${region}a` : undefined),
    nodeServer,
    role: master ? 'control-plane' : 'worker',
    nodeLabels: { ...(master && { [MASTER_ROLE]: '' }), ...machine.spec.metadata?.labels },
    nodeTaints: [...(master ? [{ key: MASTER_ROLE, effect: 'NoSchedule' }] : []), ...(machine.spec.taints ?? [])],
  };
}

import type { InfraMachine, Machine } from '../api/types';
import { infraProviderOf, instanceTypeOf } from '../api/infrastructure';
import { ASSUMED_SIZE } from '../../machine-api/api/provider-spec';
import { CONTROL_PLANE_LABEL, CONTROL_PLANE_TAINT } from '../api/names';
import { labelOf, type Named } from '../../../api/object';
import type { LaunchRequest } from '../../../cloud/instance';
import { PLATFORMS } from '../../../platforms';
import type { InstanceType } from '../../../platforms/platform';
import type { Surroundings } from '../../../runtime/controller';

type Cluster = Pick<Surroundings, 'installation' | 'nodeServerOf'>;

/** A mirrored pair shares one name and one instance. Elsewhere, equal names in two namespaces are two machines. */
export function instanceTag({ metadata }: Named, { installation }: Cluster): string {
  return installation.migration ? metadata.name : `${metadata.namespace}/${metadata.name}`;
}

function statedSize(spec: Record<string, unknown> = {}): InstanceType {
  const { numCPUs: cpu, memoryMiB } = spec;
  return typeof cpu === 'number' && typeof memoryMiB === 'number' ? { ...ASSUMED_SIZE, cpu, memoryMiB } : ASSUMED_SIZE;
}

export function launchRequest(
  infra: Named & Pick<InfraMachine, 'kind' | 'spec'>,
  machine: Machine,
  cluster: Cluster,
): LaunchRequest {
  const cloud = infraProviderOf(infra.kind)?.platform;
  const platform = cloud ?? cluster.installation.platform;
  const zone = machine.spec.failureDomain;
  return {
    machine: machine.metadata.name,
    tag: instanceTag(infra, cluster),
    platform,
    type: instanceTypeOf(infra.spec) ?? (cloud ? PLATFORMS[platform].workerType : 'custom'),
    size: cloud ? undefined : statedSize(infra.spec),
    zone,
    spot: infra.spec?.spotMarketOptions !== undefined,
    region: zone && PLATFORMS[platform].regionOf?.(zone),
    nodeServer: cluster.nodeServerOf(machine.metadata.namespace),
    kubeletVersion: machine.spec.version,
    ...(labelOf(machine, CONTROL_PLANE_LABEL) !== undefined && {
      role: 'control-plane',
      nodeTaints: [CONTROL_PLANE_TAINT],
    }),
  };
}

import type { Api } from '../api/api';
import { conditionOf, withConditions, type Condition, type ConditionStatus } from '../api/conditions';
import {
  ARCH_LABEL,
  HOSTNAME_LABEL,
  INSTANCE_TYPE_LABEL,
  Nodes,
  OS_LABEL,
  REGION_LABEL,
  ROLE_LABEL_PREFIX,
  ZONE_LABEL,
  type Node,
} from '../api/kinds/node';
import type { Origin } from '../api/object';
import { kubernetesVersion } from '../versions/releases';
import type { Instance } from './instance';
import { PRESSURE_NAMES, pressureCondition } from './pressure';
import { allocatableOf, capacityOf, reservationOn } from './room';

const READY_CONDITIONS: Record<ConditionStatus, Condition> = {
  True: { type: 'Ready', status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' },
  False: { type: 'Ready', status: 'False', reason: 'KubeletNotReady', message: 'container runtime is down' },
  Unknown: {
    type: 'Ready',
    status: 'Unknown',
    reason: 'NodeStatusUnknown',
    message: 'Kubelet stopped posting node status.',
  },
};

/** The Node that an instance's kubelet registers. It appears already Ready. */
export function nodeFor(api: Api, instance: Instance): Node {
  const { clock, random } = api.engine;
  const { size, nodeName, role = 'worker' } = instance;
  const kubeletVersion = instance.kubeletVersion ?? kubernetesVersion(api.installation.profile.versions.openshift);
  const labels = {
    [HOSTNAME_LABEL]: nodeName.slice(0, 63),
    [OS_LABEL]: 'linux',
    [ARCH_LABEL]: size.arch,
    [INSTANCE_TYPE_LABEL]: instance.type,
    [REGION_LABEL]: instance.region,
    [ZONE_LABEL]: instance.zoneLabel,
    [ROLE_LABEL_PREFIX + role]: '',
    ...instance.nodeLabels,
  };
  const reservation = reservationOn(api.installation, instance.nodeServer);
  const conditions = [...PRESSURE_NAMES.map((name) => pressureCondition(name, 'False')), READY_CONDITIONS.True];
  const uid = random.uuid(random.next(`node/${nodeName}`));
  return {
    apiVersion: Nodes.apiVersion,
    kind: Nodes.kind,
    metadata: { name: nodeName, uid, resourceVersion: '', creationTimestamp: clock.timestamp(), labels },
    spec: { providerID: instance.providerId, ...(instance.nodeTaints?.length && { taints: instance.nodeTaints }) },
    status: {
      capacity: capacityOf(size, reservation),
      allocatable: allocatableOf(size, reservation),
      conditions: withConditions([], conditions, clock.timestamp()),
      addresses: [
        { type: 'InternalIP', address: instance.address },
        { type: 'InternalDNS', address: nodeName },
        { type: 'Hostname', address: nodeName },
      ],
      nodeInfo: { kubeletVersion, architecture: size.arch, operatingSystem: 'linux' },
    },
  };
}

/** Sets a Node's Ready condition, if the Node exists. */
export function reportReadiness(
  api: Api,
  server: string,
  nodeName: string,
  status: ConditionStatus,
  origin: Origin,
): void {
  const node = api.view(server).get(Nodes, undefined, nodeName);
  if (!node) return;
  // A silent kubelet's pressures are unknown too, and one that comes back has none.
  const pressures = PRESSURE_NAMES.map((name) => pressureCondition(name, 'False')).flatMap((relieved): Condition[] => {
    const present = conditionOf(node.status?.conditions, relieved.type);
    if (present && status === 'Unknown') return [{ ...READY_CONDITIONS.Unknown, type: relieved.type }];
    return present?.status === 'Unknown' ? [relieved] : [];
  });
  const wanted = [...pressures, READY_CONDITIONS[status]];
  const conditions = withConditions(node.status?.conditions, wanted, api.engine.clock.timestamp());
  api.client(origin, server).patchStatus(Nodes, node, { conditions });
}

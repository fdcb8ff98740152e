import { conditionOf, type Condition, type ConditionStatus } from '../conditions';
import { AGE, defineKind, type Kind } from '../kind';
import type { KubeObject, StringMap } from '../object';
import { arrayOf, boolean, conditions, mapOf, object, openObject, quantity, string, taints } from '../schema';
import type { Index } from '../table';

export const ROLE_LABEL_PREFIX = 'node-role.kubernetes.io/';
export const HOSTNAME_LABEL = 'kubernetes.io/hostname';
export const ARCH_LABEL = 'kubernetes.io/arch';
export const OS_LABEL = 'kubernetes.io/os';
export const INSTANCE_TYPE_LABEL = 'node.kubernetes.io/instance-type';
export const ZONE_LABEL = 'topology.kubernetes.io/zone';
export const REGION_LABEL = 'topology.kubernetes.io/region';
export const GPU_RESOURCE = 'nvidia.com/gpu';
export const NOT_READY_TAINT = 'node.kubernetes.io/not-ready';
export const OUT_OF_SERVICE_TAINT = 'node.kubernetes.io/out-of-service';
export const SHUTDOWN_TAINT = 'node.cloudprovider.kubernetes.io/shutdown';

export interface Taint {
  key: string;
  value?: string;
  effect: string;
  timeAdded?: string;
}

export interface Address {
  type: string;
  address: string;
}

export interface Node extends KubeObject {
  spec?: { providerID?: string; unschedulable?: boolean; taints?: Taint[] };
  status?: {
    capacity?: StringMap;
    allocatable?: StringMap;
    conditions?: Condition[];
    addresses?: Address[];
    nodeInfo?: { kubeletVersion?: string; architecture?: string; operatingSystem?: string };
    volumesAttached?: { name: string; devicePath?: string }[];
    volumesInUse?: string[];
  };
}

export function readiness(node: Node | undefined): ConditionStatus | undefined {
  return conditionOf(node?.status?.conditions, 'Ready')?.status;
}

/** With any effect, unless one is given. */
export function hasTaint(node: Node, key: string, effect?: string): boolean {
  return node.spec?.taints?.some((taint) => taint.key === key && (!effect || taint.effect === effect)) ?? false;
}

/** For Nodes, and for Machines of either API. */
export const byProviderId: Index<KubeObject & { spec?: { providerID?: string } }> = ({ spec }): string[] =>
  spec?.providerID ? [spec.providerID] : [];

/** For Machines of either API. */
export const byNodeRef: Index<KubeObject & { status?: { nodeRef?: { name: string } } }> = ({ status }): string[] =>
  status?.nodeRef ? [status.nodeRef.name] : [];

function statusCell(node: Node): string {
  const ready = readiness(node);
  const word = ready === undefined ? 'Unknown' : ready === 'True' ? 'Ready' : 'NotReady';
  return node.spec?.unschedulable ? `${word},SchedulingDisabled` : word;
}

function rolesCell({ metadata }: Node): string {
  const roles = Object.keys(metadata.labels ?? {}).filter((key) => key.startsWith(ROLE_LABEL_PREFIX));
  return (
    roles
      .map((key) => key.slice(ROLE_LABEL_PREFIX.length))
      .sort()
      .join(',') || '<none>'
  );
}

function addressCell(node: Node, type: string): string {
  return node.status?.addresses?.find((address) => address.type === type)?.address ?? '<none>';
}

export const Nodes: Kind<Node> = defineKind<Node>({
  group: '',
  kind: 'Node',
  shortNames: ['no'],
  clusterScoped: true,
  builtIn: true,
  noGeneration: true,
  status: 'subresource-and-create',
  selectableFields: ['spec.unschedulable'],
  // Kubernetes' TaintNodesByCondition admission. A kubelet's Node is stored as it stands once Ready, so it skips this.
  defaults(node, { previous }): Node {
    const present = node.spec?.taints ?? [];
    if (previous || present.some(({ key }) => key === NOT_READY_TAINT)) return node;
    return { ...node, spec: { ...node.spec, taints: [...present, { key: NOT_READY_TAINT, effect: 'NoSchedule' }] } };
  },
  versions: [
    {
      name: 'v1',
      schema: object({
        spec: openObject({ providerID: string, unschedulable: boolean, taints }),
        status: openObject({
          capacity: mapOf(quantity),
          allocatable: mapOf(quantity),
          conditions,
          addresses: arrayOf(object({ type: string, address: string })),
          volumesAttached: arrayOf(openObject({ name: string })),
          volumesInUse: arrayOf(string),
        }),
      }),
      columns: [
        { header: 'STATUS', cell: statusCell },
        { header: 'ROLES', cell: rolesCell },
        AGE,
        { header: 'VERSION', path: '.status.nodeInfo.kubeletVersion' },
        { header: 'INTERNAL-IP', cell: (node) => addressCell(node, 'InternalIP'), wide: true },
        { header: 'EXTERNAL-IP', cell: (node) => addressCell(node, 'ExternalIP'), wide: true },
        ...['OS-IMAGE', 'KERNEL-VERSION', 'CONTAINER-RUNTIME'].map((header) => ({
          header,
          cell: () => '<unknown>',
          wide: true,
        })),
      ],
    },
  ],
});

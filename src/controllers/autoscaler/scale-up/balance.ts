import { HOSTNAME_LABEL, REGION_LABEL, ZONE_LABEL } from '../../../api/kinds/node';
import { addResources, resourcesOf, type Resources } from '../../../api/kinds/workloads';
import type { Host } from '../../kubernetes/scheduler/host';
import { balancingIgnoresEbsZone } from './switches';
import { type Provider } from '../provider/group';

// Autoscaler 1.35, processors/nodegroupset.

const ALWAYS_IGNORED = [
  HOSTNAME_LABEL,
  ZONE_LABEL,
  REGION_LABEL,
  'failure-domain.beta.kubernetes.io/zone',
  'failure-domain.beta.kubernetes.io/region',
];

const EBS_ZONE_LABEL = 'topology.ebs.csi.aws.com/zone';

function areClose(a: Resources, b: Resources, ratioOf: (resource: string) => number): boolean {
  return Object.keys({ ...a, ...b }).every((resource) => {
    const [first, second] = [a[resource] ?? 0, b[resource] ?? 0];
    return Math.abs(first - second) <= Math.max(first, second) * ratioOf(resource);
  });
}

export function areSimilar(a: Host, b: Host, { options, switches }: Pick<Provider, 'options' | 'switches'>): boolean {
  const [first = {}, second = {}] = [a.node.metadata.labels, b.node.metadata.labels];
  const agree = (key: string): boolean => first[key] === second[key];
  if (options.balancingLabels.length > 0) return options.balancingLabels.every((key) => key in first && agree(key));
  const capacity = ({ node }: Host): Resources => resourcesOf(node.status?.capacity);
  const free = ({ allocatable, requested }: Host): Resources => addResources({ ...allocatable }, requested, -1);
  const ignored = [...ALWAYS_IGNORED, ...options.ignoredLabels];
  if (!ignored.includes(EBS_ZONE_LABEL) && !agree(EBS_ZONE_LABEL) && switches.switchValue(balancingIgnoresEbsZone))
    ignored.push(EBS_ZONE_LABEL);
  return (
    areClose(capacity(a), capacity(b), (resource) => (resource === 'memory' ? options.memoryRatio : 0)) &&
    areClose(a.allocatable, b.allocatable, () => options.allocatableRatio) &&
    areClose(free(a), free(b), () => options.freeRatio) &&
    Object.keys({ ...first, ...second }).every((key) => ignored.includes(key) || agree(key))
  );
}

/** Hands out Nodes one at a time to the smallest group that has room. Returns the new sizes of those that grow. */
export function shareOut<G extends { target: number; max: number }>(
  groups: readonly G[],
  nodes: number,
): { group: G; to: number }[] {
  const shares = groups.map((group) => ({ group, to: group.target }));
  for (let left = nodes; left > 0; left--) {
    const [smallest] = shares.filter(({ group, to }) => to < group.max).sort((a, b) => a.to - b.to);
    if (!smallest) break;
    smallest.to++;
  }
  return shares.filter(({ group, to }) => to > group.target);
}

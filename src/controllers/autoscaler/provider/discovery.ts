import { CAPI_GROUP, CLUSTER_NAME_LABEL, PAUSED_ANNOTATION, REVISION_ANNOTATION } from '../../cluster-api/api/names';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { CapiMachines, CapiMachineSets, MachineDeployments } from '../../cluster-api/api/kinds';
import { MapiMachines, MapiMachineSets } from '../../machine-api/api/kinds';
import { CAPI_NAMESPACE, MAPI_GROUP } from '../../machine-api/api/names';
import type { MapiMachineSet } from '../../machine-api/api/types';
import { annotationOf, labelOf } from '../../../api/object';
import { parseInteger } from '../../../api/quantity';
import { matches } from '../../../api/selector';
import type { View } from '../../../api/view';
import { parseGoDuration } from '../../../engine/duration';
import {
  fixedSizeIsGroup,
  groupSetsStartupTime,
  perGroupOptions,
  providerFollowsAuthority,
  skipsPausedGroups,
} from './switches';
import type { DiscoverySpec, GroupOptions } from '../options';
import { capacityOf } from './capacity';
import type { Group, Provider, Scalable } from './group';

// Autoscaler 1.35, cloudprovider/clusterapi: nodeGroups and newNodeGroupFromScalableResource.

export function boundKey(apiGroup: string, bound: 'min' | 'max'): string {
  return `${apiGroup}/cluster-api-autoscaler-node-group-${bound}-size`;
}

/** A set that has bounds, and still is no node group. */
export interface Dropped {
  group: Group;
  reason: 'noCapacity' | 'paused' | 'fixedSize' | 'otherApiBounds' | 'badBounds';
  /** For `noCapacity` and `badBounds`: what is wrong, as a clause. */
  detail?: string;
  /** For the page, in a few words. */
  label: string;
}

export interface Discovery {
  groups: Group[];
  dropped: Dropped[];
}

export function discover(provider: Provider): Discovery {
  const found: Discovery = { groups: [], dropped: [] };
  let broken: string | undefined;
  for (const [kind, objects] of scalables(provider)) {
    for (const object of objects) {
      if (!isCandidate(object, provider.options.discovery)) continue;
      const group = describe(provider, kind, object);
      const problem = boundsProblem(group);
      broken ??= problem;
      const dropped = problem ? badBounds(group, problem) : whyDropped(provider, group);
      if (dropped) found.dropped.push(dropped);
      else if (group.max > 0) found.groups.push(group);
    }
  }
  if (broken === undefined) return found;
  // One bad bound fails the whole listing.
  return { groups: [], dropped: [...found.dropped, ...found.groups.map((group) => badBounds(group, broken))] };
}

/** nodeGroupForNode: whether what was a node group is one now. */
export function isStillGroup(provider: Provider, { kind, object: { metadata } }: Group): boolean {
  const object = provider.view.get(kind, metadata.namespace, metadata.name);
  const group = object && isCandidate(object, provider.options.discovery) && describe(provider, kind, object);
  return !!group && group.max > 0 && !boundsProblem(group) && !whyDropped(provider, group);
}

/** openshift/kubernetes-autoscaler 5a02d269c, cloudprovider/openshift: isScalableResourceMachineAPIAuthoritative. */
function isLeftToClusterApi({ options, switches }: Provider, { spec }: MapiMachineSet): boolean {
  return (
    spec.authoritativeAPI === 'ClusterAPI' &&
    options.provider === 'openshift' &&
    switches.switchValue(providerFollowsAuthority)
  );
}

function scalables(provider: Provider): [Kind<Scalable>, readonly Scalable[]][] {
  const { view, options } = provider;
  const [mapiSets, capiSets, deployments]: [Kind<Scalable>, Kind<Scalable>, Kind<Scalable>] = [
    MapiMachineSets,
    CapiMachineSets,
    MachineDeployments,
  ];
  if (options.apiGroup !== MAPI_GROUP) return [capiSets, deployments].map((kind) => [kind, view.list(kind)]);
  const sets = view.list(MapiMachineSets);
  const moved = sets.filter((set) => isLeftToClusterApi(provider, set));
  return [
    [mapiSets, sets.filter((set) => !moved.includes(set))],
    [capiSets, moved.flatMap((set) => view.get(capiSets, CAPI_NAMESPACE, set.metadata.name) ?? [])],
  ];
}

function badBounds(group: Group, detail: string): Dropped {
  return { group, reason: 'badBounds', detail, label: 'a bad bound hides all groups' };
}

function isCandidate(object: Scalable, specs: readonly DiscoverySpec[]): boolean {
  const { ownerReferences = [], namespace, labels } = object.metadata;
  if (ownerReferences.some(({ kind }) => kind === MachineDeployments.kind)) return false;
  const allows = (spec: DiscoverySpec): boolean =>
    (!spec.namespace || spec.namespace === namespace) &&
    (!spec.clusterName || spec.clusterName === (object.spec?.clusterName ?? labelOf(object, CLUSTER_NAME_LABEL))) &&
    matches({ matchLabels: spec.labels }, labels);
  return specs.length === 0 || specs.some(allows);
}

function describe(provider: Provider, kind: Kind<Scalable>, object: Scalable): Group {
  const { namespace, name } = object.metadata;
  const bound = (which: 'min' | 'max'): number =>
    parseInteger(annotationOf(object, boundKey(kind.group, which)) ?? '0') ?? NaN;
  return {
    id: `${kind.kind}/${namespace}/${name}`,
    name,
    key: keyOf(kind, object),
    kind,
    machineKind: kind.group === MAPI_GROUP ? MapiMachines : CapiMachines,
    object,
    min: bound('min'),
    max: bound('max'),
    target: object.spec?.replicas ?? 0,
    options: optionsOf(provider, kind, object),
  };
}

function boundsProblem({ name, kind, object, min, max }: Group): string | undefined {
  const text = (which: 'min' | 'max'): string => annotationOf(object, boundKey(kind.group, which)) ?? '0';
  if (!(min >= 0)) return `${name} has an invalid min annotation, "${text('min')}"`;
  if (!(max >= 0)) return `${name} has an invalid max annotation, "${text('max')}"`;
  return max < min ? `${name} has an invalid max annotation, ${max}, below its min of ${min}` : undefined;
}

function whyDropped(provider: Provider, group: Group): Dropped | undefined {
  const { switches } = provider;
  const { object, kind, min, max, target } = group;
  if (max === 0) {
    const otherKey = boundKey(kind.group === MAPI_GROUP ? CAPI_GROUP : MAPI_GROUP, 'max');
    const misplaced = Number(annotationOf(object, otherKey)) > 0;
    return misplaced ? { group, reason: 'otherApiBounds', label: "the other API's bounds" } : undefined;
  }
  if (annotationOf(object, PAUSED_ANNOTATION) !== undefined && switches.switchValue(skipsPausedGroups))
    return { group, reason: 'paused', label: 'paused' };
  if (min === max && !switches.switchValue(fixedSizeIsGroup))
    return { group, reason: 'fixedSize', label: 'min equals max' };
  const unknown = target === 0 ? capacityOf(provider, object).unknown : undefined;
  return unknown && { group, reason: 'noCapacity', ...unknown };
}

/** GetOptions. A value that cannot be read leaves the default. */
function optionsOf({ options, switches }: Provider, kind: Kind, object: Scalable): GroupOptions {
  const prefix = `${kind.group}/autoscaling-options-`;
  const given = Object.entries(object.metadata.annotations ?? {}).filter(([key]) => key.startsWith(prefix));
  if (given.length === 0 || !switches.switchValue(perGroupOptions)) return options;
  const values = new Map(
    given.map(([key, value]): [string, string] => [key.slice(prefix.length).toLowerCase(), value]),
  );
  const duration = (key: string): number | undefined => parseGoDuration(values.get(key) ?? '');
  const fraction = (key: string): number | undefined => {
    const value = Number(values.get(key) || NaN);
    return Number.isFinite(value) ? value : undefined;
  };
  const startupMs = duration('maxnodestartuptime');
  return {
    provisionMs: duration('maxnodeprovisiontime') ?? options.provisionMs,
    startupMs: startupMs !== undefined && switches.switchValue(groupSetsStartupTime) ? startupMs : options.startupMs,
    unneededMs: duration('scaledownunneededtime') ?? options.unneededMs,
    unreadyMs: duration('scaledownunreadytime') ?? options.unreadyMs,
    threshold: fraction('scaledownutilizationthreshold') ?? options.threshold,
    gpuThreshold: fraction('scaledowngpuutilizationthreshold') ?? options.gpuThreshold,
  };
}

/** IsMachineDeploymentAndRollingOut: a set of an older revision still has or wants Machines. */
export function isRollingOut(view: View, { kind, object }: Group): boolean {
  if (kind.id !== MachineDeployments.id) return false;
  const sets = view.ownedBy(CapiMachineSets, object);
  const revisions = sets.map((set) => Number(annotationOf(set, REVISION_ANNOTATION)) || 0);
  const latest = Math.max(0, ...revisions);
  return sets.some(
    ({ spec, status }, index) => revisions[index] !== latest && Boolean(spec.replicas || status?.replicas),
  );
}

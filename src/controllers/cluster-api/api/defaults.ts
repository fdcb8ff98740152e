import { hashText, toHex } from '../../../engine/hash';
import type { WriteContext } from '../../../api/kind';
import { mergePatch, valueAt, withDefaults } from '../../../api/merge-patch';
import { annotationOf, type KubeObject, type StringMap } from '../../../api/object';
import { isEmptySelector } from '../../../api/selector';
import type { Profile } from '../../../versions/profile';
import { without } from './conversion';
import {
  CAPI_GROUP,
  CLUSTER_NAME_LABEL,
  DEPLOYMENT_NAME_LABEL,
  MAX_SIZE_ANNOTATION,
  MIN_SIZE_ANNOTATION,
  SET_NAME_LABEL,
} from './names';
import type { Machine, MachineDeployment, MachineSet } from './types';
import { setReplicasFollowAutoscaler } from '../machineset/switches';

// Cluster API v1.11.3, internal/webhooks: the Default method of each kind.

const DEFAULT_NODE_DELETION_TIMEOUT_SECONDS = 10;

/** A name as a label value. One that is too long is hashed, as util/labels/format does. */
export function nameAsLabel(name: string): string {
  return name.length <= 63 ? name : `hash_${toHex(hashText(name))}_z`;
}

/** The server keeps no field that the release's CRD lacks, so nothing can act on it. */
export function pruned<T extends KubeObject>(object: T, profile: Profile): T {
  return profile
    .lacking(`${object.kind}.${CAPI_GROUP}`, (path) => valueAt(object, path) !== undefined)
    .reduce((rest, path) => without(rest, path.split('.')), object);
}

export function prefixed(version: string | undefined): string | undefined {
  return version && !version.startsWith('v') ? `v${version}` : version;
}

/** calculateMachineDeploymentReplicas: the autoscaler's bounds decide only where no count is given. */
function defaultReplicas(object: MachineSet, previous: MachineSet | undefined): number {
  const [min, max] = [MIN_SIZE_ANNOTATION, MAX_SIZE_ANNOTATION].map((key) => Number(annotationOf(object, key) || NaN));
  if (min === undefined || max === undefined || !Number.isInteger(min) || !Number.isInteger(max)) return 1;
  return Math.max(0, min, Math.min(max, previous?.spec.replicas ?? min));
}

function defaultScalable<T extends MachineSet>(object: T, previous: T | undefined, selectorLabels: StringMap): T {
  return mergePatch(object, {
    metadata: { labels: { [CLUSTER_NAME_LABEL]: object.spec.clusterName } },
    spec: {
      replicas: object.spec.replicas ?? defaultReplicas(object, previous),
      ...(Object.keys(selectorLabels).length > 0 && { selector: { matchLabels: selectorLabels } }),
      template: {
        metadata: { labels: selectorLabels },
        spec: { version: prefixed(object.spec.template.spec.version) },
      },
    },
  });
}

export function defaultSet(set: MachineSet, { previous, profile }: WriteContext<MachineSet>): MachineSet {
  const own = isEmptySelector(set.spec.selector) ? { [SET_NAME_LABEL]: nameAsLabel(set.metadata.name) } : undefined;
  const unbounded = set.spec.replicas === undefined && !profile.switchValue(setReplicasFollowAutoscaler);
  const sized = unbounded ? mergePatch(set, { spec: { replicas: 1 } }) : set;
  return withDefaults(defaultScalable(pruned(sized, profile), previous, own ?? {}), {
    spec: { deletion: { order: 'Random' } },
  });
}

export function defaultDeployment(
  offered: MachineDeployment,
  { previous, profile }: WriteContext<MachineDeployment>,
): MachineDeployment {
  const labels = {
    ...(isEmptySelector(offered.spec.selector) && { [DEPLOYMENT_NAME_LABEL]: nameAsLabel(offered.metadata.name) }),
    [CLUSTER_NAME_LABEL]: offered.spec.clusterName,
  };
  const type = offered.spec.rollout?.strategy?.type ?? 'RollingUpdate';
  const rollingUpdate = type === 'RollingUpdate' ? { maxSurge: 1, maxUnavailable: 0 } : undefined;
  const retired = profile.atLeast('capi', '1.11') ? {} : { revisionHistoryLimit: 1, progressDeadlineSeconds: 600 };
  return withDefaults(defaultScalable(pruned(offered, profile), previous, labels), {
    spec: { rollout: { strategy: { type, rollingUpdate } }, ...retired },
  });
}

export function defaultMachine(machine: Machine): Machine {
  const { clusterName, version, deletion } = machine.spec;
  return mergePatch(machine, {
    metadata: { labels: { [CLUSTER_NAME_LABEL]: clusterName } },
    spec: {
      version: prefixed(version),
      deletion: {
        nodeDeletionTimeoutSeconds: deletion?.nodeDeletionTimeoutSeconds ?? DEFAULT_NODE_DELETION_TIMEOUT_SECONDS,
      },
    },
  });
}

import type { Client } from '../../../api/client';
import { Nodes, ZONE_LABEL } from '../../../api/kinds/node';
import {
  Attachments,
  BIND_COMPLETED_ANNOTATION,
  byAttachedVolume,
  CLAIM_PROTECTION,
  Claims,
  cloudStorageClasses,
  disksOf,
  StorageClasses,
  volumeOf,
  Volumes,
  type Claim,
} from '../../../api/kinds/storage';
import {
  claimNamesOf,
  Deployments,
  isFinished,
  Pods,
  StatefulSets,
  type Deployment,
  type Pod,
  type StatefulSet,
} from '../../../api/kinds/workloads';
import { labelOf, nameOf } from '../../../api/object';
import type { Destination, Put, Restorer } from '../../../model/restorer';
import { PLATFORMS } from '../../../platforms';
import { attachmentManifest, volumeManifest } from './manifests';
import { classOf, defaultStorageClass, isBound } from './matching';
import { usersOf } from './users';

/** Its volume is taken to be in the zone of the pods that use it. With none, or several, it is in no zone. */
function supplyVolume(claim: Claim, { api, engine }: Destination, { view }: Client, put: Put): void {
  if (!isBound(claim) || volumeOf(claim, view)) return;
  const nodes = new Set(usersOf(claim.metadata, view).map(({ spec }) => spec.nodeName ?? ''));
  const zone = nodes.size === 1 ? labelOf(view.get(Nodes, undefined, [...nodes].join()), ZONE_LABEL) : undefined;
  const provisioner = PLATFORMS[api.installation.platform].storage?.driver ?? 'unknown';
  put(Volumes, { ...volumeManifest(claim, classOf(claim, view) ?? { provisioner }, zone), status: { phase: 'Bound' } });
  engine.trace.notices.add(
    'Claims or their volumes were not loaded. Each is taken to be a disk in the zone of its pod. Add the output of `oc get pvc,pv -A -o yaml`.',
  );
}

const claims: Restorer<Claim> = { kind: Claims, supply: supplyVolume };

/** A set that has pods had the classes of its claims, and needs them for each new claim. */
const statefulSets: Restorer<StatefulSet> = {
  kind: StatefulSets,
  supply({ spec, status }, { api, engine }, { view }, put): void {
    const [standard] = cloudStorageClasses(api.installation.platform);
    if (!standard || !status?.readyReplicas) return;
    for (const { storageClassName: name } of spec.volumeClaimTemplates?.map((template) => template.spec) ?? []) {
      const wanted = name ?? standard.metadata.name;
      if (!wanted || view.get(StorageClasses, undefined, wanted) || (!name && defaultStorageClass(view))) continue;
      put(StorageClasses, name ? { ...standard, metadata: { name } } : standard);
      engine.trace.notices.add(`StorageClass ${wanted} was not loaded, and is taken to make the cloud's zonal disks.`);
    }
  },
};

function supplyClaims({ metadata: { namespace, uid }, spec }: Pod, world: Destination, client: Client, put: Put): void {
  const { view } = client;
  for (const name of claimNamesOf({ spec })) {
    const nodes = new Set(usersOf({ namespace, name }, view).map((user) => user.spec.nodeName));
    const accessModes = [nodes.size === 1 ? 'ReadWriteOnce' : 'ReadWriteMany'];
    const claim =
      view.get(Claims, namespace, name) ??
      put(Claims, {
        metadata: {
          namespace,
          name,
          annotations: { [BIND_COMPLETED_ANNOTATION]: 'yes' },
          finalizers: [CLAIM_PROTECTION],
        },
        spec: { accessModes, resources: { requests: { storage: '1Gi' } }, volumeName: `pvc-${uid}-${name}` },
        status: { phase: 'Bound', accessModes, capacity: { storage: '1Gi' } },
      });
    supplyVolume(claim, world, client, put);
  }
}

/** A Deployment with a ready pod had its claims, though neither the pod nor they were loaded. */
const deployments: Restorer<Deployment> = {
  kind: Deployments,
  supply(deployment, world, client, put): void {
    if (deployment.status?.readyReplicas)
      supplyClaims({ ...deployment, spec: deployment.spec.template.spec, status: undefined }, world, client, put);
  },
};

/** A pod that has a Node must have had its claims, and one that has started has its disks attached. */
const pods: Restorer<Pod> = {
  kind: Pods,
  supply(pod, world, client, put): void {
    const { view } = client;
    const { nodeName } = pod.spec;
    if (!nodeName || isFinished(pod)) return;
    supplyClaims(pod, world, client, put);
    if (pod.status?.phase !== 'Running') return;
    for (const disk of disksOf(pod, view))
      if (view.lookup(Attachments, byAttachedVolume, nameOf(disk)).length === 0)
        put(Attachments, { ...attachmentManifest(disk, nodeName), status: { attached: true } });
  },
};

export const storageRestorers: readonly Restorer[] = [claims, statefulSets, deployments, pods];

import { keyFor, keyOf, type Key } from '../../../api/key';
import { isA } from '../../../api/kind';
import { Nodes } from '../../../api/kinds/node';
import {
  Attachments,
  byAttachedVolume,
  Claims,
  NO_PROVISIONER,
  SELECTED_NODE_ANNOTATION,
  StorageClasses,
  Volumes,
  type Claim,
} from '../../../api/kinds/storage';
import { annotationOf, isDeleting, nameOf, type KubeObject } from '../../../api/object';
import type { Index } from '../../../api/table';
import type { View } from '../../../api/view';
import { defineController, watch, type Surroundings, type WatchEvent } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { classOf, delaysBinding, reservedVolume } from '../storage/matching';
import { chart } from './chart';
import { attacherFinalizer, TAKES_MS, type Work } from './steps';

const byVolumeName: Index<Claim> = ({ spec }): string[] => [spec.volumeName ?? ''];

function jobFor(object: KubeObject, view: View): Work['job'] | undefined {
  if (isA(Attachments, object)) {
    if (isDeleting(object)) return attacherFinalizer(object) ? 'detach' : undefined;
    return object.status?.attached ? undefined : 'attach';
  }
  if (isDeleting(object)) return undefined;
  if (isA(Volumes, object)) {
    const { spec, status } = object;
    const unwanted = status?.phase === 'Released' && spec.persistentVolumeReclaimPolicy === 'Delete' && spec.csi;
    return unwanted && view.table(Attachments).countOf(byAttachedVolume, nameOf(object)) === 0 ? 'delete' : undefined;
  }
  if (!isA(Claims, object) || object.spec.volumeName || reservedVolume(object, view)) return undefined;
  if ((classOf(object, view)?.provisioner ?? NO_PROVISIONER) === NO_PROVISIONER) return undefined;
  return delaysBinding(object, view) && !annotationOf(object, SELECTED_NODE_ANNOTATION) ? undefined : 'provision';
}

function unservedClaims({ verb, server }: WatchEvent, around: Surroundings): Key[] {
  const claims = verb === 'update' ? [] : around.viewOf(server).lookup(Claims, byVolumeName, '');
  return claims.map((claim) => keyOf(Claims, claim, server));
}

/** When each job that is under way will be done. */
function underWay(): Map<Key, { job: string; dueMs: number }> {
  return new Map();
}

export default defineController<Work>({
  name: 'csi-driver',
  title: 'CSI driver',
  about: "Stands in for the cloud's disk driver: makes volumes in a zone, and attaches, detaches and deletes them.",
  chart,
  reconciles: (kind) => kind === Claims || kind === Volumes || kind === Attachments,
  watches: [
    watch(StorageClasses, unservedClaims),
    watch(Nodes, unservedClaims),
    watch(Attachments, ({ verb, server, object: { spec } }) =>
      verb === 'delete' ? [keyFor(Volumes, undefined, spec.source.persistentVolumeName ?? '', server)] : [],
    ),
  ],
  begin(reconcile: Reconcile): Work | undefined {
    const jobs = reconcile.memory(underWay);
    const object = reconcile.own(reconcile.kind);
    const job = object && jobFor(object, reconcile.view);
    if (!object || !job) return void jobs.delete(reconcile.key);
    const known = jobs.get(reconcile.key);
    const dueMs = known?.job === job ? known.dueMs : reconcile.clock.nowMs + TAKES_MS[job];
    jobs.set(reconcile.key, { job, dueMs });
    return { job, object, dueMs };
  },
});

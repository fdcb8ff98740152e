import { ApiError, ignoring } from '../../../api/errors';
import type { Kind } from '../../../api/kind';
import { Pods, type Pod, type PodTemplate } from '../../../api/kinds/workloads';
import { sameJson } from '../../../api/merge-patch';
import { controllerReference, type KubeObject } from '../../../api/object';
import { memoized } from '../../../engine/memo';
import type { Reconcile } from '../../../runtime/reconcile';
import { expectToSee } from './expectations';

/** The most pods that one reconcile creates or deletes. */
export const BURST = 500;

const OBJECTS_PER_MS = 10;
const UNPACED_OBJECTS = 50;

const sharedByPodsOf = memoized((owner: KubeObject) => ({
  generateName: `${owner.metadata.name}-`,
  ownerReferences: [controllerReference(owner)],
}));

/** `wanted` is the workload's whole size, so that one beyond the run's limit is refused at its first pod. */
export function createPod(
  reconcile: Reconcile,
  owner: KubeObject,
  template: PodTemplate,
  { wanted, finalizers, name: fixedName }: { wanted: number; finalizers?: string[]; name?: string },
): void {
  const { namespace } = owner.metadata;
  const { labels, annotations } = template.metadata ?? {};
  const { generateName, ownerReferences } = sharedByPodsOf(owner);
  const naming = { generateName, ...(fixedName && { name: fixedName }) };
  const metadata = { ...naming, namespace, labels, annotations, ownerReferences, finalizers };
  reconcile.write(
    (client): Pod => {
      reconcile.budget.require('pods', wanted);
      try {
        return client.create(Pods, { metadata, spec: template.spec });
      } catch (error) {
        if (error instanceof ApiError)
          reconcile.event(owner, 'Warning', 'FailedCreate', `Error creating: ${error.message}`);
        throw error;
      }
    },
    (pod) => expectToSee(reconcile, pod),
  );
}

export function deletePod(reconcile: Reconcile, pod: Pod, gracePeriodSeconds?: number): void {
  reconcile.write(
    (client) => ignoring('NotFound', () => client.delete(Pods, pod, { gracePeriodSeconds })),
    (deleted) => expectToSee(reconcile, deleted),
  );
}

/** Sends nothing if nothing changed. After a conflict the newer version is on its way, and will wake the controller. */
export function writeStatus<T extends KubeObject>(
  reconcile: Reconcile,
  kind: Kind<T>,
  object: T,
  status: T['status'],
): void {
  if (sameJson(object.status, status)) return;
  reconcile.write((client) =>
    ignoring('NotFound', () => ignoring('Conflict', () => client.updateStatus(kind, { ...object, status }))),
  );
}

export function isPaced(objects: number): boolean {
  return objects > UNPACED_OBJECTS;
}

/** A reconcile over many objects takes time, so their changes are handled in batches and not one recount each. */
export function paceOver(objects: number, reconcile: Reconcile): void {
  if (isPaced(objects)) reconcile.sleep(Math.ceil(objects / OBJECTS_PER_MS));
}

/** The last state of a controller that counts many objects. */
export const pace = {
  description: 'Lets changes gather, if it has many to count',
  entry: 'pace',
  on: { ok: 'idle' },
} as const;

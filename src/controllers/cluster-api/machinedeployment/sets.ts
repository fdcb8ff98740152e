import { nameAsLabel } from '../api/defaults';
import { DEPLOYMENT_NAME_LABEL, DISABLE_CREATE_ANNOTATION, TEMPLATE_HASH_LABEL } from '../api/names';
import type { MachineSet } from '../api/types';
import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { CapiMachineSets } from '../api/kinds';
import { mergePatch, sameJson, type Patch } from '../../../api/merge-patch';
import { byCreation, controllerOf, isDeleting, labelOf, withoutFinalizer } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { sum } from '../../../engine/order';
import { required } from '../../../engine/required';
import { keepsRevisionHistory } from '../switches';
import { plannerOf } from './planner';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { rememberApplied } from '../common/applied';
import { edit } from '../common/closing';
import { adopt, membersOf } from '../common/members';
import { ownByCluster } from '../common/opening';
import { epochNowMs, hasTemplateOf, predatesRestart } from '../common/template';
import { inPlacePatch, newSetManifest, replicaAnnotations, setMetadata } from './desired-set';
import { availableOf, countsOf, readsV1beta2Counters } from './planning';
import { newSetSize, placesTaken } from './rolling-update';
import * as rules from './rules';
import { latestNewSet, latestOldSets, type Work } from './work';
import { pausedRolloutPanics, resizeAwaitsCache, restartAcceptsSameSecond } from './switches';

// The stages of a reconcile that read and write sets. What to scale is decided in planning.ts.

/** Cluster API v1.11.3, internal/util/ssa/cache.go: an apply that changed nothing is not sent again for this long. */
const APPLY_CACHE_MS = 10 * MINUTE;

function idleApplies(): Map<string, { resourceVersion: string; patch: Patch<MachineSet>; atMs: number }> {
  return new Map();
}

function remember(work: Work, set: MachineSet, reconcile: Reconcile): void {
  const metadata = setMetadata(work, labelOf(set, TEMPLATE_HASH_LABEL));
  rememberApplied(set, { ...metadata, spec: work.object.spec }, reconcile);
}

/** Applies a patch, and carries on with the server's reply, which may be newer than the cache. */
function apply(
  work: Work,
  set: MachineSet,
  patch: Patch<MachineSet>,
  reconcile: Reconcile,
  onChange?: () => void,
): void {
  const { name, uid, resourceVersion } = set.metadata;
  const idle = reconcile.memory(idleApplies);
  const last = idle.get(uid);
  if (
    last?.resourceVersion === resourceVersion &&
    reconcile.clock.nowMs - last.atMs < APPLY_CACHE_MS &&
    sameJson(last.patch, patch)
  )
    return;
  reconcile.write(
    (client) => client.patch(CapiMachineSets, set, patch),
    (reply) => {
      work.latest.set(name, reply);
      remember(work, reply, reconcile);
      if (reply.metadata.resourceVersion === resourceVersion)
        idle.set(uid, { resourceVersion, patch, atMs: reconcile.clock.nowMs });
      onChange?.();
    },
  );
}

function isRemovable(set: MachineSet): boolean {
  const { generation = 0 } = set.metadata;
  return !set.spec.replicas && !set.status?.replicas && (set.status?.observedGeneration ?? 0) >= generation;
}

export const setGuards = {
  hasOrphan: ({ orphans }: Work): boolean => orphans.length > 0,
  lacksNameLabel: ({ unlabelled }: Work): boolean => unlabelled.length > 0,
  hasSets: ({ snapshot }: Work): boolean => snapshot.length > 0,
  hasNewSet: ({ newSetName }: Work): boolean => newSetName !== undefined,
  appliesBeforePlanning: ({ newSetName, object }: Work, reconcile: Reconcile): boolean =>
    newSetName !== undefined && (object.spec.paused === true || !plannerOf(reconcile).plansEverySet),
  panics: ({ newSetName, object }: Work, reconcile: Reconcile): boolean =>
    newSetName === undefined && object.spec.paused === true && reconcile.switchValue(pausedRolloutPanics),
  changePending: ({ changes }: Work): boolean => changes.length > 0,
  mustSeeChange: (_: Work, reconcile: Reconcile): boolean =>
    reconcile.writesShown()?.() === false && reconcile.switchValue(resizeAwaitsCache),
  moreToDelete: ({ toDelete }: Work): boolean => toDelete.length > 0,
  /** mdutil.DeploymentComplete. */
  complete(work: Work, reconcile: Reconcile): Verdict {
    const { object, limits, latest } = work;
    const replicas = sum([...latest.values()], ({ status }) => status?.replicas ?? 0);
    const updated = readsV1beta2Counters(reconcile)
      ? sum([...latest.values()], ({ status }) => status?.upToDateReplicas ?? 0)
      : (latestNewSet(work)?.status?.replicas ?? 0);
    const available = sum([...latest.values()], (set) => availableOf(set, reconcile));
    const observed = (object.status?.observedGeneration ?? 0) >= (object.metadata.generation ?? 0);
    const held =
      observed && !object.spec.paused && [replicas, updated, available].every((counted) => counted === limits.wanted);
    return given(held, { wanted: limits.wanted, replicas, updated, available });
  },
};

export const setActions = {
  awaitCache: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache(),
  /** v1.13.5, internal/util/client/client.go, WaitForCacheToBeUpToDate. */
  awaitChange: (_: Work, reconcile: Reconcile): void => reconcile.awaitCache('backoff'),
  listSets(work: Work, reconcile: Reconcile): void {
    const { object: deployment } = work;
    const { members: selected, orphans } = membersOf(deployment, CapiMachineSets, reconcile);
    // getAndAdoptMachineSetsForDeployment: a set that it controls stays its own, whatever its labels.
    const owned = reconcile.view.ownedBy(CapiMachineSets, deployment);
    const members = [
      ...new Set([...selected, ...owned.filter((set) => controllerOf(set)?.uid === deployment.metadata.uid)]),
    ];
    work.snapshot = members.sort(byCreation);
    work.latest = new Map(members.map((set): [string, MachineSet] => [set.metadata.name, set]));
    work.orphans = orphans;
    work.unlabelled = members.filter((set) => labelOf(set, DEPLOYMENT_NAME_LABEL) !== nameAsLabel(reconcile.name));
    ownByCluster(work);
  },
  adoptSet(work: Work, reconcile: Reconcile): void {
    adopt(work.object, CapiMachineSets, required(work.orphans.shift()), reconcile);
  },
  labelSet(work: Work, reconcile: Reconcile): void {
    const set = required(work.unlabelled.shift());
    const labels = { [DEPLOYMENT_NAME_LABEL]: nameAsLabel(reconcile.name) };
    reconcile.note(rules.SET_LABELLED, { set: set.metadata.name, deployment: reconcile.name });
    reconcile.write((client) => client.patch(CapiMachineSets, set, { metadata: { labels } }));
  },
  /** mdutil.FindNewMachineSet: of the sets with the current template, the largest, then the oldest. */
  findNewSet(work: Work, reconcile: Reconcile): void {
    const nowMs = epochNowMs(reconcile);
    const current = work.snapshot.filter(
      (set) =>
        hasTemplateOf(set, work.object) && !predatesRestart(set, work.object, reconcile, restartAcceptsSameSecond),
    );
    work.newSetName = current.sort((a, b) => (b.spec.replicas ?? 0) - (a.spec.replicas ?? 0))[0]?.metadata.name;
    const dueInMs = Date.parse(work.object.spec.rollout?.after ?? '') - nowMs;
    if (dueInMs > 0) reconcile.requeueAfter(dueInMs);
  },
  panic(_: Work, reconcile: Reconcile): void {
    reconcile.note(rules.PANICKED, { deployment: reconcile.name });
    reconcile.fail('panic: runtime error: invalid memory address or nil pointer dereference [recovered]');
  },
  applyNewSet(work: Work, reconcile: Reconcile): void {
    const set = required(latestNewSet(work));
    reconcile.note(rules.SET_APPLIED, { set: set.metadata.name });
    apply(work, set, inPlacePatch(work, set, reconcile), reconcile);
  },
  createSet(work: Work, reconcile: Reconcile): void {
    const taken = placesTaken(work.snapshot.map((set) => countsOf(set, reconcile)));
    const replicas = newSetSize(0, taken, work.limits);
    const manifest = newSetManifest(
      work,
      reconcile.random.nameSuffix(reconcile.random.next(`set of ${reconcile.key}`)),
      replicas,
    );
    const name = required(manifest.metadata.name);
    const facts = { ...work.limits, taken, deployment: reconcile.name, set: name, replicas };
    reconcile.note(rules.SET_CREATED, facts, { about: [keyFor(CapiMachineSets, reconcile.namespace, name)] });
    reconcile.write(
      (client) => client.create(CapiMachineSets, manifest),
      (set) => {
        work.newSetName = name;
        work.latest.set(name, set);
        remember(work, set, reconcile);
        reconcile.event(work.object, 'Normal', 'SuccessfulCreate', `Created MachineSet ${reconcile.namespace}/${name}`);
      },
    );
  },
  changeSet(work: Work, reconcile: Reconcile): void {
    const { set: name, replicas, disableCreation, note } = required(work.changes.shift());
    const set = required(work.latest.get(name));
    const annotations = {
      ...(replicas !== undefined && replicaAnnotations(work.limits)),
      ...(disableCreation && { [DISABLE_CREATE_ANNOTATION]: 'true' }),
    };
    const scaled = (): void => {
      if (replicas === undefined) return;
      reconcile.event(
        work.object,
        'Normal',
        'SuccessfulScale',
        `Scaled MachineSet ${reconcile.namespace}/${name}: ${set.spec.replicas} -> ${replicas}`,
      );
    };
    reconcile.note(note.rule, note.facts, { about: [keyOf(CapiMachineSets, set)] });
    if (plannerOf(reconcile).plansEverySet) {
      const { metadata, spec } = inPlacePatch(work, set, reconcile);
      const whole = {
        metadata: { ...metadata, annotations: { ...metadata?.annotations, ...annotations } },
        spec: { ...spec, replicas },
      };
      return apply(work, set, whole, reconcile, scaled);
    }
    // The patch helper sends a copy, so the reconcile does not see this reply.
    const patch = { metadata: { annotations }, spec: { replicas } };
    work.latest.set(name, mergePatch(set, patch));
    reconcile.write((client) => client.patch(CapiMachineSets, set, patch), scaled);
  },
  pruneHistory(work: Work, reconcile: Reconcile): void {
    const old = latestOldSets(work).filter((set) => !isDeleting(set));
    const kept = reconcile.switchValue(keepsRevisionHistory) ? (work.object.spec.revisionHistoryLimit ?? 1) : 0;
    work.toDelete = old.slice(0, Math.max(0, old.length - kept)).filter(isRemovable);
  },
  emptyDeployment(work: Work, reconcile: Reconcile): void {
    work.toDelete = work.snapshot.filter((set) => !isDeleting(set));
    if (work.snapshot.length > 0)
      reconcile.note(rules.AWAITS_SETS, { deployment: reconcile.name, sets: work.snapshot.length });
  },
  deleteSet({ toDelete, object }: Work, reconcile: Reconcile): void {
    const set = required(toDelete.shift());
    const facts = { deployment: reconcile.name, set: set.metadata.name };
    reconcile.note(isDeleting(object) ? rules.DELETED_WITH_DEPLOYMENT : rules.OLD_SET_DELETED, facts, {
      about: [keyOf(CapiMachineSets, set)],
    });
    reconcile.write(
      (client) => ignoring('NotFound', () => client.delete(CapiMachineSets, set)),
      () => reconcile.event(object, 'Normal', 'SuccessfulDelete', `Deleted MachineSet "${facts.set}"`),
    );
  },
  release(work: Work, reconcile: Reconcile): void {
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: rules.DEPLOYMENT_RELEASED, facts: { deployment: reconcile.name } };
  },
};

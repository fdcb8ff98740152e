import { DISABLE_CREATE_ANNOTATION, TEMPLATE_HASH_LABEL } from '../../../api/cluster-api/names';
import type { MachineSet } from '../../../api/cluster-api/types';
import { ignoring } from '../../../api/errors';
import { keyFor, keyOf } from '../../../api/key';
import { CapiMachineSets } from '../../../api/kinds/cluster-api';
import { mergePatch, sameJson, type Patch } from '../../../api/merge-patch';
import { byCreation, isDeleting, labelOf, withoutFinalizer } from '../../../api/object';
import { MINUTE } from '../../../engine/duration';
import { sum } from '../../../engine/order';
import { keepsRevisionHistory, rolloutPlanner } from '../../../versions/switches/cluster-api';
import { given, type Verdict } from '../../runtime/chart';
import type { Pass } from '../../runtime/pass';
import { rememberApplied } from '../common/applied';
import { edit } from '../common/closing';
import { adopt, membersOf } from '../common/members';
import { ownByCluster } from '../common/opening';
import { epochNowMs, infraTemplateOf, isCurrent, reportTemplateMissing } from '../common/template';
import { inPlacePatch, newSetManifest, replicaAnnotations, setMetadata } from './desired-set';
import { availableOf, countsOf } from './planning';
import { newSetSize, placesTaken } from './rolling-update';
import * as rules from './rules';
import { latestNewSet, latestOldSets, type SetChange, type Work } from './work';

// The stages of a pass that read and write sets. What to scale is decided in planning.ts.

/** Cluster API v1.11.3, internal/util/ssa/cache.go: an apply that changed nothing is not sent again for this long. */
const APPLY_CACHE_MS = 10 * MINUTE;

function idleApplies(): Map<string, { resourceVersion: string; patch: Patch<MachineSet>; atMs: number }> {
  return new Map();
}

/** Applies a patch, and carries on with the server's reply, which may be newer than the cache. */
function apply(work: Work, set: MachineSet, patch: Patch<MachineSet>, pass: Pass, onChange?: () => void): void {
  const { name, uid, resourceVersion } = set.metadata;
  const idle = pass.memory(idleApplies);
  const last = idle.get(uid);
  if (
    last?.resourceVersion === resourceVersion &&
    pass.clock.nowMs - last.atMs < APPLY_CACHE_MS &&
    sameJson(last.patch, patch)
  )
    return;
  pass.write(
    (client): MachineSet => client.patch(CapiMachineSets, set, patch),
    (reply): void => {
      work.latest.set(name, reply);
      rememberApplied(reply, setMetadata(work, labelOf(set, TEMPLATE_HASH_LABEL)), pass);
      if (reply.metadata.resourceVersion === resourceVersion)
        idle.set(uid, { resourceVersion, patch, atMs: pass.clock.nowMs });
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
  hasSets: ({ snapshot }: Work): boolean => snapshot.length > 0,
  hasNewSet: ({ newSetName }: Work): boolean => newSetName !== undefined,
  appliesBeforePlanning: ({ newSetName, object }: Work, pass: Pass): boolean =>
    newSetName !== undefined && (object.spec.paused === true || pass.position(rolloutPlanner) === 'stepwise'),
  templateMissing: ({ object }: Work, pass: Pass): boolean => infraTemplateOf(object, pass) === undefined,
  changePending: ({ changes }: Work): boolean => changes.length > 0,
  moreToDelete: ({ toDelete }: Work): boolean => toDelete.length > 0,
  /** mdutil.DeploymentComplete. */
  complete(work: Work, pass: Pass): Verdict {
    const { object, limits, latest } = work;
    const replicas = sum([...latest.values()], ({ status }): number => status?.replicas ?? 0);
    const updated = latestNewSet(work)?.status?.replicas ?? 0;
    const available = sum([...latest.values()], (set): number => availableOf(set, pass));
    const observed = (object.status?.observedGeneration ?? 0) >= (object.metadata.generation ?? 0);
    const held =
      observed &&
      !object.spec.paused &&
      [replicas, updated, available].every((counted): boolean => counted === limits.wanted);
    return given(held, { wanted: limits.wanted, replicas, updated, available });
  },
};

export const setActions = {
  reportTemplateMissing,
  awaitCache: (_: Work, pass: Pass): void => pass.awaitCache(),
  listSets(work: Work, pass: Pass): void {
    const { members, orphans } = membersOf(work.object, CapiMachineSets, pass);
    work.snapshot = members.sort(byCreation);
    work.latest = new Map(members.map((set): [string, MachineSet] => [set.metadata.name, set]));
    work.orphans = orphans;
    ownByCluster(work);
  },
  adoptSet(work: Work, pass: Pass): void {
    adopt(work.object, CapiMachineSets, work.orphans.shift() as MachineSet, pass);
  },
  /** mdutil.FindNewMachineSet: of the sets with the current template, the largest, then the oldest. */
  findNewSet(work: Work, pass: Pass): void {
    const nowMs = epochNowMs(pass);
    const current = work.snapshot.filter((set): boolean => isCurrent(set, work.object, nowMs));
    work.newSetName = current.sort((a, b): number => (b.spec.replicas ?? 0) - (a.spec.replicas ?? 0))[0]?.metadata.name;
    const dueInMs = Date.parse(work.object.spec.rollout?.after ?? '') - nowMs;
    if (dueInMs > 0) pass.requeueAfter(dueInMs);
  },
  applyNewSet(work: Work, pass: Pass): void {
    const set = latestNewSet(work) as MachineSet;
    pass.note(rules.SET_APPLIED, { set: set.metadata.name });
    apply(work, set, inPlacePatch(work, set, pass), pass);
  },
  createSet(work: Work, pass: Pass): void {
    const taken = placesTaken(work.snapshot.map((set) => countsOf(set, pass)));
    const replicas = newSetSize(0, taken, work.limits);
    const manifest = newSetManifest(work, pass.random.nameSuffix(pass.random.next(`set of ${pass.key}`)), replicas);
    const name = manifest.metadata.name as string;
    const facts = { ...work.limits, taken, deployment: pass.name, set: name, replicas };
    pass.note(rules.SET_CREATED, facts, { about: [keyFor(CapiMachineSets, pass.namespace, name)] });
    pass.write(
      (client): MachineSet => client.create(CapiMachineSets, manifest),
      (set): void => {
        work.newSetName = name;
        work.latest.set(name, set);
        rememberApplied(set, setMetadata(work, labelOf(set, TEMPLATE_HASH_LABEL)), pass);
        pass.event(work.object, 'Normal', 'SuccessfulCreate', `Created MachineSet ${pass.namespace}/${name}`);
      },
    );
  },
  changeSet(work: Work, pass: Pass): void {
    const { set: name, replicas, disableCreation, note } = work.changes.shift() as SetChange;
    const set = work.latest.get(name) as MachineSet;
    const annotations = {
      ...(replicas !== undefined && replicaAnnotations(work.limits)),
      ...(disableCreation && { [DISABLE_CREATE_ANNOTATION]: 'true' }),
    };
    const scaled = (): void => {
      if (replicas === undefined) return;
      pass.event(
        work.object,
        'Normal',
        'SuccessfulScale',
        `Scaled MachineSet ${pass.namespace}/${name}: ${set.spec.replicas} -> ${replicas}`,
      );
    };
    pass.note(note.rule, note.facts, { about: [keyOf(CapiMachineSets, set)] });
    if (pass.position(rolloutPlanner) === 'planned') {
      const { metadata, spec } = inPlacePatch(work, set, pass);
      const whole = {
        metadata: { ...metadata, annotations: { ...metadata?.annotations, ...annotations } },
        spec: { ...spec, replicas },
      };
      return apply(work, set, whole, pass, scaled);
    }
    // The patch helper sends a copy, so the pass does not see this reply.
    const patch = { metadata: { annotations }, spec: { replicas } };
    work.latest.set(name, mergePatch(set, patch));
    pass.write((client): unknown => client.patch(CapiMachineSets, set, patch), scaled);
  },
  pruneHistory(work: Work, pass: Pass): void {
    const old = latestOldSets(work).filter((set): boolean => !isDeleting(set));
    const kept = pass.position(keepsRevisionHistory) ? (work.object.spec.revisionHistoryLimit ?? 1) : 0;
    work.toDelete = old.slice(0, Math.max(0, old.length - kept)).filter(isRemovable);
  },
  emptyDeployment(work: Work, pass: Pass): void {
    work.toDelete = work.snapshot.filter((set): boolean => !isDeleting(set));
    if (work.snapshot.length > 0) pass.note(rules.AWAITS_SETS, { deployment: pass.name, sets: work.snapshot.length });
  },
  deleteSet({ toDelete, object }: Work, pass: Pass): void {
    const set = toDelete.shift() as MachineSet;
    const facts = { deployment: pass.name, set: set.metadata.name };
    pass.note(isDeleting(object) ? rules.DELETED_WITH_DEPLOYMENT : rules.OLD_SET_DELETED, facts, {
      about: [keyOf(CapiMachineSets, set)],
    });
    pass.write(
      (client): unknown => ignoring('NotFound', (): unknown => client.delete(CapiMachineSets, set)),
      (): void => pass.event(object, 'Normal', 'SuccessfulDelete', `Deleted MachineSet "${facts.set}"`),
    );
  },
  release(work: Work, pass: Pass): void {
    edit(work, { metadata: { finalizers: withoutFinalizer(work.object, work.finalizer) } });
    work.specNote = { rule: rules.DEPLOYMENT_RELEASED, facts: { deployment: pass.name } };
  },
};

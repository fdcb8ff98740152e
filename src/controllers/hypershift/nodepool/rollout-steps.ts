import { MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION } from '../../cluster-api/api/names';
import { CURRENT_CONFIG, CURRENT_CONFIG_VERSION, CURRENT_TEMPLATE, TARGET_CONFIG_VERSION } from '../api/names';
import type { Key } from '../../../api/key';
import { mergePatch, patchBetween, sameJson } from '../../../api/merge-patch';
import { annotationOf, type Manifest } from '../../../api/object';
import { required } from '../../../engine/required';
import { zeroMinimumNeedsProvider } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { sizeOf, wantedChild } from './child';
import { completenessForm, readingOf, type Reading } from './completeness';
import { AWAITS_ROLLOUT, AWAITS_UPGRADER, READ } from './completeness-rules';
import { readyOf, reportsUpgraderLast, upgraderConditions } from './conditions';
import { CHILD_CREATED, CHILD_UPDATED, MINIMUM_RAISED, ROLLOUT_STARTED, SCALED } from './rules';
import {
  childKey,
  childKind,
  childLabel,
  isInPlace,
  removeConditions,
  setConditions,
  type Child,
  type Work,
} from './work';

// The child: its size, its revision, and whether its rollout is over.

/** For each pool, the last reading, and the version of the deployment that gave it. */
function lastReadings(): Map<Key, { line: string; version: string }> {
  return new Map();
}

function zeroSupported({ pool, provider }: Work, reconcile: Reconcile): boolean {
  if (pool.spec.autoScaling?.min !== 0) return false;
  return (
    provider !== undefined || (!reconcile.switchValue(zeroMinimumNeedsProvider) && pool.spec.platform.type === 'AWS')
  );
}

function hasNewConfig({ child, target }: Work): boolean {
  return child?.spec.template.spec.bootstrap.dataSecretName !== required(target).userDataSecret;
}

function hasNewTemplate({ child, target }: Work): boolean {
  return child?.spec.template.spec.infrastructureRef.name !== required(target).template?.name;
}

function isRecorded(work: Work): boolean {
  const { pool } = work;
  const target = required(work.target);
  return (
    annotationOf(pool, CURRENT_CONFIG_VERSION) === target.configVersionHash &&
    annotationOf(pool, CURRENT_TEMPLATE) === target.template?.name
  );
}

/** Notes on the pool that its Machines have the target. */
export function recordTarget(work: Work): void {
  const { version, configHash, configVersionHash, template } = required(work.target);
  const annotations = {
    [CURRENT_CONFIG]: configHash,
    [CURRENT_CONFIG_VERSION]: configVersionHash,
    [CURRENT_TEMPLATE]: template?.name,
  };
  work.pool = mergePatch(work.pool, { metadata: { annotations }, status: { version } });
}

/** Every reconcile takes a reading. The log leaves out a version read twice, and a `false` that repeats the last one. */
function logReading(
  { complete, desired, replicas, updated, available }: Reading,
  child: Child,
  reconcile: Reconcile,
): void {
  const version = child.metadata.resourceVersion;
  const line = `MachineDeploymentComplete nodePool=${reconcile.name} spec.replicas=${desired} replicas=${replicas} updated=${updated} available=${available} complete=${complete}`;
  const last = reconcile.memory(lastReadings).get(reconcile.key);
  reconcile.memory(lastReadings).set(reconcile.key, { line, version });
  if (line !== last?.line || (complete && version !== last.version)) reconcile.log(line);
}

function read({ child, wanted }: Work, reconcile: Reconcile): Reading {
  return readingOf(required(child), required(wanted).spec.replicas ?? 0, completenessForm(reconcile));
}

function patchChild(work: Work, reconcile: Reconcile): void {
  const child = required(work.child);
  const patch = patchBetween<Manifest<Child>>(child, required(work.wanted)) ?? {};
  reconcile.write(
    (client) => client.patch(childKind(work.pool), child, patch),
    (reply) => void (work.child = reply),
  );
}

export const rolloutGuards = {
  childMissing: ({ child }: Work): boolean => !child,
  newRevision: (work: Work): Verdict =>
    given(hasNewConfig(work) || hasNewTemplate(work), {
      newConfig: hasNewConfig(work),
      newTemplate: hasNewTemplate(work),
    }),
  upgradesInPlace: ({ pool }: Work): boolean => isInPlace(pool),
  deploymentComplete(work: Work, reconcile: Reconcile): Verdict {
    const reading = read(work, reconcile);
    return given(reading.complete, reading);
  },
  currentIsTarget({ child }: Work): Verdict {
    const [current, target] = [CURRENT_CONFIG_VERSION, TARGET_CONFIG_VERSION].map((key) => annotationOf(child, key));
    return given(current === target, { current, target });
  },
  replicasDiffer: ({ child, wanted }: Work): Verdict =>
    given(child?.spec.replicas !== required(wanted).spec.replicas, {
      has: child?.spec.replicas,
      wants: required(wanted).spec.replicas,
    }),
  settingsDiffer: ({ child, wanted }: Work): boolean => !sameJson(child, required(wanted)),
};

export const rolloutActions = {
  planChild(work: Work, reconcile: Reconcile): void {
    const size = sizeOf(work.pool, work.child?.spec.replicas ?? 0, zeroSupported(work, reconcile), reconcile);
    work.wanted = wantedChild(work, size);
    if (work.pool.spec.autoScaling?.min === 0 && size.min > 0)
      reconcile.note(MINIMUM_RAISED, { pool: reconcile.name }, { about: [childKey(work)] });
  },
  createChild(work: Work, reconcile: Reconcile): void {
    const { pool } = work;
    const wanted = required(work.wanted);
    const { upgradeType } = pool.spec.management;
    const facts = { pool: reconcile.name, child: childLabel(work), upgradeType, replicas: wanted.spec.replicas ?? 0 };
    reconcile.note(CHILD_CREATED, facts, { about: [childKey(work)] });
    reconcile.write(
      (client) => client.create(childKind(pool), wanted),
      (reply) => void (work.child = reply),
    );
  },
  startRollout(work: Work, reconcile: Reconcile): void {
    const { pool } = work;
    const target = required(work.target);
    const newConfig = hasNewConfig(work);
    const configChange = pool.status?.version === target.version ? 'the new config' : `release ${target.version}`;
    const changes = [
      newConfig && configChange,
      hasNewTemplate(work) && `a new ${target.template?.instanceType} template`,
    ];
    const change = changes.filter(Boolean).join(' and ');
    reconcile.note(
      ROLLOUT_STARTED,
      { child: childLabel(work), change, inPlace: isInPlace(pool), newConfig },
      { about: [childKey(work)] },
    );
    patchChild(work, reconcile);
  },
  readDeployment(work: Work, reconcile: Reconcile): void {
    const child = required(work.child);
    const reading = (work.reading = read(work, reconcile));
    const facts = { ...reading, child: childLabel(work), because: [childKey(work)] };
    if (reading.complete || isRecorded(work)) reconcile.note(READ, facts);
    else reconcile.note(AWAITS_ROLLOUT, facts);
    logReading(reading, child, reconcile);
  },
  awaitUpgrader(work: Work, reconcile: Reconcile): void {
    reconcile.note(AWAITS_UPGRADER, { child: childLabel(work), because: [childKey(work)] });
  },
  recordCompletion(work: Work, reconcile: Reconcile): void {
    const {
      reading,
      machines: { length: machines },
    } = work;
    if (!isRecorded(work))
      work.completion = {
        pool: reconcile.name,
        child: childLabel(work),
        reading,
        machines,
        because: [childKey(work)],
      };
    recordTarget(work);
  },
  copyStatus(work: Work, reconcile: Reconcile): void {
    const child = required(work.child);
    work.pool = mergePatch(work.pool, {
      status: { replicas: child.status?.deprecated?.v1beta1?.availableReplicas ?? 0 },
    });
    if (reportsUpgraderLast(work.pool, reconcile)) {
      removeConditions(work, ['UpdatingVersion']);
      setConditions(work, reconcile, upgraderConditions(work.pool, required(work.target), child));
    }
    setConditions(work, reconcile, readyOf(child));
  },
  scaleChild(work: Work, reconcile: Reconcile): void {
    const { pool, child } = work;
    const wanted = required(work.wanted);
    const bound = (key: string): number => Number(wanted.metadata.annotations?.[key]);
    const bounds: [number, number] | undefined = pool.spec.autoScaling && [
      bound(MIN_SIZE_ANNOTATION),
      bound(MAX_SIZE_ANNOTATION),
    ];
    const facts = { child: childLabel(work), from: child?.spec.replicas ?? 0, to: wanted.spec.replicas ?? 0, bounds };
    reconcile.note(SCALED, facts, { about: [childKey(work)] });
    patchChild(work, reconcile);
  },
  updateChild(work: Work, reconcile: Reconcile): void {
    reconcile.note(CHILD_UPDATED, { child: childLabel(work) }, { about: [childKey(work)] });
    patchChild(work, reconcile);
  },
};

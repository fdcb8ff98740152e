import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import { conditionOf, isTrue, type Condition } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import type { MapiObject, RequestedAuthority } from '../../machine-api/api/types';
import { annotationOf, nameOf, type KubeObject } from '../../../api/object';
import { required } from '../../../engine/required';
import { CHECKS_GENERATION_FIRST, UNPAUSES_FIRST } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { aboutCounterpart, applyStatus, kindOf, type Pair } from '../pair';
import { writeSide } from '../sync/mirror';
import * as rules from './rules';

export interface Work extends Pair {
  mapi: MapiObject;
}

const CAPI_SIDES = ['capi', 'infra'] as const;
type CapiSide = (typeof CAPI_SIDES)[number];

const RESYNC_AWAITED: Condition = {
  type: 'Synchronized',
  status: 'Unknown',
  severity: 'Info',
  reason: 'AuthoritativeAPIChanged',
  message: 'Waiting for resync after change of AuthoritativeAPI',
};

function requested({ mapi }: Work): RequestedAuthority {
  return mapi.spec.authoritativeAPI ?? 'MachineAPI';
}

function toClusterApi(work: Work): boolean {
  return requested(work) === 'ClusterAPI';
}

function move(work: Work): { name: string; from: string; to: string } {
  const [from, to] = toClusterApi(work) ? ['Machine API', 'Cluster API'] : ['Cluster API', 'Machine API'];
  return { name: nameOf(work.mapi), from, to };
}

function sideThatIs(paused: boolean, work: Work): CapiSide | undefined {
  return CAPI_SIDES.find(
    (side) => work[side] && (annotationOf(work[side], PAUSED_ANNOTATION) !== undefined) === paused,
  );
}

function setPaused(paused: boolean, work: Work, reconcile: Reconcile): void {
  const side = required(sideThatIs(!paused, work));
  const object: KubeObject = required(work[side]);
  const kind = kindOf(object, reconcile);
  const facts = { kind: object.kind, name: nameOf(object) };
  reconcile.note(paused ? rules.PAUSE_REQUESTED(reconcile) : rules.UNPAUSED(reconcile), facts, {
    about: [keyOf(kind, object)],
  });
  const annotations = { [PAUSED_ANNOTATION]: paused ? '' : null };
  writeSide(work, side, reconcile, (client) => client.patch(kind, object, { metadata: { annotations } }));
}

function generations(work: Work): { synchronized: number; generation?: number } {
  const { generation } = (toClusterApi(work) ? work.mapi : work.capi)?.metadata ?? {};
  return { synchronized: work.mapi.status?.synchronizedGeneration ?? 0, generation };
}

function generationBehind(work: Work): Verdict {
  const facts = generations(work);
  return given(facts.synchronized !== facts.generation, facts);
}

export function isDone(work: Work): boolean {
  return work.mapi.status?.authoritativeAPI === requested(work);
}

export function newSidePaused(work: Work): boolean {
  return toClusterApi(work) && sideThatIs(true, work) !== undefined;
}

export const guards = {
  statusMatchesSpec: isDone,
  noAuthorityYet: ({ mapi }: Work): boolean => !mapi.status?.authoritativeAPI,
  notSynchronized: ({ mapi }: Work): boolean => !isTrue(mapi.status?.conditions, 'Synchronized'),
  generationBehindAtStart: (work: Work, reconcile: Reconcile): Verdict =>
    reconcile.position(CHECKS_GENERATION_FIRST) && generationBehind(work),
  generationBehind,
  notYetMigrating: ({ mapi }: Work): boolean => mapi.status?.authoritativeAPI !== 'Migrating',
  pauseNotRequested: (work: Work): boolean => !toClusterApi(work) && sideThatIs(false, work) !== undefined,
  pauseNotConfirmed(work: Work): boolean {
    const oldSide = toClusterApi(work) ? [work.mapi] : [work.capi, ...(work.infra ? [work.infra] : [])];
    return !oldSide.every((object) => isTrue(object?.status?.conditions, 'Paused'));
  },
  unpausesFirst: (work: Work, reconcile: Reconcile): boolean =>
    newSidePaused(work) && reconcile.position(UNPAUSES_FIRST),
  newSidePaused,
};

export const actions = {
  overlookPause: (work: Work, reconcile: Reconcile): void =>
    reconcile.note(rules.LEFT_PAUSED(reconcile), { name: reconcile.name }, aboutCounterpart(work, reconcile)),
  copyAuthority(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.AUTHORITY_COPIED(reconcile), move(work));
    applyStatus(work.mapi, reconcile, { authoritativeAPI: requested(work) });
  },
  awaitSync(work: Work, reconcile: Reconcile): void {
    const problem = conditionOf(work.mapi.status?.conditions, 'Synchronized')?.message;
    reconcile.note(rules.AWAITS_SYNC(reconcile), { ...move(work), problem }, aboutCounterpart(work, reconcile));
  },
  awaitGeneration(work: Work, reconcile: Reconcile): void {
    const migrating = work.mapi.status?.authoritativeAPI === 'Migrating';
    reconcile.note(
      rules.AWAITS_GENERATION(reconcile),
      { ...move(work), ...generations(work), migrating },
      aboutCounterpart(work, reconcile),
    );
  },
  markMigrating(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.STARTED(reconcile), move(work), aboutCounterpart(work, reconcile));
    applyStatus(work.mapi, reconcile, { authoritativeAPI: 'Migrating' });
  },
  requestPause: (work: Work, reconcile: Reconcile): void => setPaused(true, work, reconcile),
  awaitPause: (work: Work, reconcile: Reconcile): void =>
    reconcile.note(rules.AWAITS_PAUSE(reconcile), move(work), aboutCounterpart(work, reconcile)),
  unpause: (work: Work, reconcile: Reconcile): void => setPaused(false, work, reconcile),
  handOver(work: Work, reconcile: Reconcile): void {
    const condition = reconcile.position(CHECKS_GENERATION_FIRST) ? RESYNC_AWAITED : undefined;
    reconcile.note(rules.HANDED_OVER(reconcile), move(work), aboutCounterpart(work, reconcile));
    applyStatus(work.mapi, reconcile, { authoritativeAPI: requested(work), synchronizedGeneration: 0 }, condition);
  },
};

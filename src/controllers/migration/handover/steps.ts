import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import { conditionOf, type Condition } from '../../../api/conditions';
import { keyOf } from '../../../api/key';
import type { Authority } from '../../machine-api/api/types';
import { nameOf, type KubeObject } from '../../../api/object';
import { required } from '../../../engine/required';
import { UNPAUSES_FIRST } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { aboutCounterpart, applyStatus, kindOf } from '../pair';
import { writeSide } from '../sync/mirror';
import {
  checksGenerationFirst,
  generationBehindAtStart,
  generations,
  isSynchronized,
  pauseNotConfirmed,
  pauseNotRequested,
  requested,
  sideThatIs,
  toClusterApi,
  type Migrant,
} from './authority';
import * as rules from './rules';

export interface Work extends Migrant {
  /** Where the authority's own chart has come to rest. */
  next: Authority;
}

const RESYNC_AWAITED: Condition = {
  type: 'Synchronized',
  status: 'Unknown',
  severity: 'Info',
  reason: 'AuthoritativeAPIChanged',
  message: 'Waiting for resync after change of AuthoritativeAPI',
};

function move(work: Work): { name: string; from: string; to: string } {
  const [from, to] = toClusterApi(work) ? ['Machine API', 'Cluster API'] : ['Cluster API', 'Machine API'];
  return { name: nameOf(work.mapi), from, to };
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

export function isDone(work: Migrant): boolean {
  return work.mapi.status?.authoritativeAPI === requested(work);
}

export function newSidePaused(work: Migrant): boolean {
  return toClusterApi(work) && sideThatIs(true, work) !== undefined;
}

export const guards = {
  statusMatchesSpec: isDone,
  noAuthorityYet: ({ mapi }: Work): boolean => !mapi.status?.authoritativeAPI,
  notSynchronized: (work: Work): boolean => !isSynchronized(work),
  generationBehindAtStart,
  notYetMigrating: ({ mapi, next }: Work): boolean => next === 'Migrating' && mapi.status?.authoritativeAPI !== next,
  pauseNotRequested,
  pauseNotConfirmed,
  generationBehind: (work: Work): Verdict => given(work.next === 'Migrating', generations(work)),
  unpausesFirst: (work: Work, reconcile: Reconcile): boolean =>
    newSidePaused(work) && reconcile.switchValue(UNPAUSES_FIRST),
  newSidePaused,
};

export const actions = {
  overlookPause: (work: Work, reconcile: Reconcile): void =>
    reconcile.note(rules.LEFT_PAUSED(reconcile), { name: reconcile.name }, aboutCounterpart(work, reconcile)),
  copyAuthority(work: Work, reconcile: Reconcile): void {
    reconcile.note(rules.AUTHORITY_COPIED(reconcile), move(work));
    applyStatus(work.mapi, reconcile, { authoritativeAPI: work.next });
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
    applyStatus(work.mapi, reconcile, { authoritativeAPI: work.next });
  },
  requestPause: (work: Work, reconcile: Reconcile): void => setPaused(true, work, reconcile),
  awaitPause: (work: Work, reconcile: Reconcile): void =>
    reconcile.note(rules.AWAITS_PAUSE(reconcile), move(work), aboutCounterpart(work, reconcile)),
  unpause: (work: Work, reconcile: Reconcile): void => setPaused(false, work, reconcile),
  handOver(work: Work, reconcile: Reconcile): void {
    const condition = checksGenerationFirst(reconcile) ? RESYNC_AWAITED : undefined;
    reconcile.note(rules.HANDED_OVER(reconcile), move(work), aboutCounterpart(work, reconcile));
    applyStatus(work.mapi, reconcile, { authoritativeAPI: work.next, synchronizedGeneration: 0 }, condition);
  },
};

import { setup } from 'xstate';
import { isTrue } from '../../../api/conditions';
import { annotationOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { chartTypes, given, guardsOf, type Chart, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { PAUSED_ANNOTATION } from '../../cluster-api/api/names';
import type { Authority, MapiObject, RequestedAuthority } from '../../machine-api/api/types';
import type { Pair } from '../pair';
import { CHECKS_GENERATION_FIRST } from '../switches';

/** A pair that has its Machine API side, where both authorities are written. */
export interface Migrant extends Pair {
  mapi: MapiObject;
}

const CAPI_SIDES = ['capi', 'infra'] as const;
type CapiSide = (typeof CAPI_SIDES)[number];

const AUTHORITIES: readonly Authority[] = ['MachineAPI', 'Migrating', 'ClusterAPI'];

export function requested({ mapi }: Migrant): RequestedAuthority {
  return mapi.spec.authoritativeAPI ?? 'MachineAPI';
}

export function toClusterApi(pair: Migrant): boolean {
  return requested(pair) === 'ClusterAPI';
}

export function sideThatIs(paused: boolean, pair: Migrant): CapiSide | undefined {
  return CAPI_SIDES.find(
    (side) => pair[side] && (annotationOf(pair[side], PAUSED_ANNOTATION) !== undefined) === paused,
  );
}

export function generations(pair: Migrant): { synchronized: number; generation?: number } {
  const { generation } = (toClusterApi(pair) ? pair.mapi : pair.capi)?.metadata ?? {};
  return { synchronized: pair.mapi.status?.synchronizedGeneration ?? 0, generation };
}

function upToDate(pair: Migrant): boolean {
  const { synchronized, generation } = generations(pair);
  return synchronized === generation;
}

export function isSynchronized({ mapi }: Migrant): boolean {
  return isTrue(mapi.status?.conditions, 'Synchronized');
}

export function checksGenerationFirst(reconcile: Reconcile): boolean {
  return reconcile.switchValue(CHECKS_GENERATION_FIRST);
}

export function generationBehindAtStart(pair: Migrant, reconcile: Reconcile): Verdict {
  return checksGenerationFirst(reconcile) && given(!upToDate(pair), generations(pair));
}

export function pauseNotRequested(pair: Migrant): boolean {
  return !toClusterApi(pair) && sideThatIs(false, pair) !== undefined;
}

export function pauseNotConfirmed(pair: Migrant): boolean {
  const oldSide = toClusterApi(pair) ? [pair.mapi] : [pair.capi, ...(pair.infra ? [pair.infra] : [])];
  return !oldSide.every((object) => isTrue(object?.status?.conditions, 'Paused'));
}

function recorded({ mapi }: Migrant): Authority | undefined {
  return mapi.status?.authoritativeAPI;
}

function oldSideStopped(pair: Migrant): boolean {
  const stopped = recorded(pair) === 'Migrating' && !pauseNotRequested(pair) && !pauseNotConfirmed(pair);
  return stopped && isSynchronized(pair) && upToDate(pair);
}

/**
 * cluster-capi-operator 4716dec071, the Reconcile of both migration controllers. Each `observe` starts from the
 * authority in the status, or else the spec's, and takes at most one step: the others must see each one.
 */
export const authorityChart: Chart<Migrant> = setup({
  types: chartTypes<Migrant, 'observe'>(),
  guards: guardsOf({
    wasMigrating: (pair: Migrant) => recorded(pair) === 'Migrating',
    wasClusterApi: (pair: Migrant) => (recorded(pair) ?? requested(pair)) === 'ClusterAPI',
    mayLeave(pair: Migrant, reconcile: Reconcile): boolean {
      const asked = ![undefined, 'Migrating', requested(pair)].includes(recorded(pair));
      return asked && isSynchronized(pair) && (upToDate(pair) || !checksGenerationFirst(reconcile));
    },
    machineApiStopped: (pair: Migrant) => toClusterApi(pair) && oldSideStopped(pair),
    clusterApiStopped: (pair: Migrant) => !toClusterApi(pair) && oldSideStopped(pair),
  }),
}).createMachine({
  id: 'migration-authority',
  description: 'Which API is authoritative',
  context: ({ input }) => input,
  initial: 'idle',
  on: {
    observe: [
      { guard: 'wasMigrating', target: '.Migrating' },
      { guard: 'wasClusterApi', target: '.ClusterAPI' },
      { target: '.MachineAPI' },
    ],
  },
  states: {
    idle: { description: 'Waits for a set or a Machine to look at' },
    MachineAPI: {
      description: 'The Machine API acts, and Cluster API has a paused mirror',
      always: { guard: 'mayLeave', target: 'Migrating' },
    },
    Migrating: {
      description: 'Neither acts, until the old side has stopped',
      always: [
        { guard: 'machineApiStopped', target: 'ClusterAPI' },
        { guard: 'clusterApiStopped', target: 'MachineAPI' },
      ],
    },
    ClusterAPI: {
      description: 'Cluster API acts, and the Machine API has a paused mirror',
      always: { guard: 'mayLeave', target: 'Migrating' },
    },
  },
});

/** What `status.authoritativeAPI` is to be after this reconcile. */
export function nextAuthority(pair: Migrant, reconcile: Reconcile): Authority {
  const state = reconcile.consult(authorityChart, pair, 'observe');
  return required(AUTHORITIES.find((authority) => authority === state));
}

import { ignoring } from '../../../api/errors';
import { HYPERSHIFT_FINALIZER } from '../api/names';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { ConfigMaps, Secrets } from '../../../api/kinds/core';
import { CapiHealthChecks } from '../../cluster-api/api/health-check';
import { NodePools } from '../api/kinds';
import { INFRA_PROVIDERS } from '../../cluster-api/api/infrastructure';
import { isDeleting, nameOf, withoutFinalizer } from '../../../api/object';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { byPool, poolId } from '../pools';
import { mirrorsOf } from './mirrors';
import { AWAITS_MACHINES, CHILD_DELETED, LEFTOVER_DELETED, RELEASED } from './rules';
import { childKind, type Work } from './work';

// nodepool_controller.go, delete.

type Leftover = Work['leftovers'][number];

const SUPPLIES: Kind[] = [
  CapiHealthChecks,
  Secrets,
  ...Object.values(INFRA_PROVIDERS).map(({ templates }) => templates),
];

export const deletionGuards = {
  deleting: ({ pool }: Work): boolean => isDeleting(pool),
  hasLeftovers: ({ leftovers }: Work): boolean => leftovers.length > 0,
  machinesRemain: ({ machines }: Work): Verdict => given(machines.length > 0, { machines: machines.length }),
};

export const deletionActions = {
  listLeftovers(work: Work, reconcile: Reconcile): void {
    reconcile.badge(reconcile.key, 'capacity', undefined);
    work.leftovers = [childKind(work.pool), ...SUPPLIES]
      .flatMap((kind): Leftover[] =>
        reconcile.view.lookup(kind, byPool, poolId(work.pool)).map((object) => ({ kind, object })),
      )
      .concat(mirrorsOf(work, reconcile).map((object) => ({ kind: ConfigMaps, object })))
      .filter(({ object }) => !isDeleting(object));
  },
  deleteLeftover({ leftovers }: Work, reconcile: Reconcile): void {
    const { kind, object } = required(leftovers.shift());
    const about = [keyOf(kind, object)];
    reconcile.note(
      kind.scalable ? CHILD_DELETED : LEFTOVER_DELETED,
      { pool: reconcile.name, object: `${kind.kind} ${nameOf(object)}` },
      { about },
    );
    reconcile.write((client) => ignoring('NotFound', () => client.delete(kind, object)));
  },
  awaitMachines({ machines }: Work, reconcile: Reconcile): void {
    const because = machines.slice(0, 3).map((machine) => keyOf(CapiMachines, machine));
    reconcile.note(AWAITS_MACHINES, { pool: reconcile.name, machines: machines.length, because });
  },
  release({ pool }: Work, reconcile: Reconcile): void {
    const metadata = { ...pool.metadata, finalizers: withoutFinalizer(pool, HYPERSHIFT_FINALIZER) };
    reconcile.note(RELEASED, { pool: reconcile.name });
    reconcile.write((client) => ignoring('NotFound', () => client.update(NodePools, { ...pool, metadata })));
  },
};

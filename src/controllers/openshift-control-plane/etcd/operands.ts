import { ignoring } from '../../../api/errors';
import { Nodes } from '../../../api/kinds/node';
import { PodDisruptionBudgets, Pods, type Pod, type PodDisruptionBudget } from '../../../api/kinds/workloads';
import { isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import type { MapiMachine } from '../../machine-api/api/types';
import { hasEtcdHook } from '../api/masters';
import { ETCD_NAMESPACE } from '../api/names';
import { GUARD_BUDGET, guardName, guardsNeeded, missingOperands } from '../api/operands';
import * as rules from './rules';
import { keysOf, type Work } from './work';

/** A real guard stays, unready, beside an etcd with no vote. Either way its budget does not count it. */
function spentGuard(
  { masters, members }: Work,
  { view }: Reconcile,
): { pod: Pod; master: MapiMachine; votes: boolean } | undefined {
  return masters.flatMap((master) => {
    const node = master.status?.nodeRef?.name ?? '';
    const pod = view.get(Pods, ETCD_NAMESPACE, guardName(node));
    if (!pod || isDeleting(pod)) return [];
    const votes = members.some(({ name, role }) => name === node && role === 'voter');
    const released =
      isDeleting(master) && !hasEtcdHook(master) && view.get(Nodes, undefined, node)?.spec?.unschedulable;
    return !votes || released ? [{ pod, master, votes }] : [];
  })[0];
}

function outdatedBudget({ view }: Reconcile): PodDisruptionBudget | undefined {
  const budget = view.get(PodDisruptionBudgets, ETCD_NAMESPACE, GUARD_BUDGET);
  return budget?.spec?.minAvailable === guardsNeeded(view) ? undefined : budget;
}

export const guards = {
  guardSpent: (work: Work, reconcile: Reconcile): boolean => !!spentGuard(work, reconcile),
  budgetOutdated: (_: Work, reconcile: Reconcile): boolean => !!outdatedBudget(reconcile),
  operandMissing: ({ missing }: Work): boolean => missing.length > 0,
};

export const actions = {
  listMissing(work: Work, { view }: Reconcile): void {
    work.missing = missingOperands(view, work.members);
  },
  removeGuard(work: Work, reconcile: Reconcile): void {
    const { pod, master, votes } = required(spentGuard(work, reconcile));
    reconcile.note(rules.GUARD_REMOVED, { machine: nameOf(master), votes }, { about: keysOf([master]) });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(Pods, pod)));
  },
  resizeBudget(_: Work, reconcile: Reconcile): void {
    const [budget, minAvailable] = [required(outdatedBudget(reconcile)), guardsNeeded(reconcile.view)];
    reconcile.note(rules.BUDGET_RESIZED, { minAvailable });
    reconcile.write((client) =>
      client.patch(PodDisruptionBudgets, budget, { spec: { minAvailable, maxUnavailable: null } }),
    );
  },
  createOperand({ missing }: Work, reconcile: Reconcile): void {
    const { kind, name, manifest } = required(missing.shift());
    reconcile.note(rules.OPERAND_CREATED, { kind: kind.kind, name });
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(kind, manifest)));
  },
};

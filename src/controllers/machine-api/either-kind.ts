import type { Facts, Rule, Source } from '../../engine/rule';
import type { Reconcile } from '../../runtime/reconcile';

/** A rule that upstream has twice, once for Machines and once for sets. It gives the one for a reconcile's kind. */
export type EitherKind<F extends Facts> = (reconcile: Reconcile) => Rule<F>;

export function eitherKind<F extends Facts>(
  rule: Omit<Rule<F>, 'source'>,
  [ofMachine, ofSet]: [Source, Source],
): EitherKind<F> {
  const forMachines = { ...rule, id: `machine-${rule.id}`, source: ofMachine };
  const forSets = { ...rule, id: `machineset-${rule.id}`, source: ofSet };
  return (reconcile): Rule<F> => (reconcile.kind.kind === 'Machine' ? forMachines : forSets);
}

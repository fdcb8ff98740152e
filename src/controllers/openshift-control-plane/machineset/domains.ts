import { byCreation, isDeleting } from '../../../api/object';
import { compareText, count } from '../../../engine/order';
import type { MapiMachine } from '../../machine-api/api/types';
import { indexInName } from '../api/masters';
import { domainOf, providerOf } from '../api/template';

/** The indexes in use, and the lowest free ones until there are `replicas`, in ascending order. */
export function filledUp(used: Iterable<number>, replicas: number): number[] {
  const indexes = new Set(used);
  for (let index = 0; indexes.size < replicas; index++) indexes.add(index);
  return [...indexes].sort((a, b) => a - b);
}

/**
 * The failure domain of each index, out of those `listed`, of which there is at least one.
 * cluster-control-plane-machine-set-operator 85f92f79, mapping.go, mapMachineIndexesToFailureDomains.
 */
export function mapDomains(
  machines: readonly MapiMachine[],
  listed: string[],
  replicas: number,
  prefersUsed: () => boolean,
): Map<number, string> {
  const mapped = new Map<number, string>();
  const live = new Set<number>();
  for (const machine of machines.toSorted(byCreation)) {
    const index = indexInName(machine);
    if (index === undefined) continue;
    mapped.set(index, domainOf(providerOf(machine.spec)));
    if (!isDeleting(machine)) live.add(index);
  }
  const used = new Set(mapped.values());
  const order = listed.toSorted(compareText);
  if (order.some((domain) => !used.has(domain)) && prefersUsed())
    order.sort((a, b) => Number(used.has(b)) - Number(used.has(a)));
  const indexes = filledUp(mapped.keys(), replicas);
  const dealt = indexes.map((_, turn) => order[turn % order.length] ?? '');
  const most = Math.ceil(dealt.length / new Set(dealt).size);
  // Each live index takes the turn that has its domain, in exchange for its own.
  const turns = new Map(indexes.map((index, turn) => [index, dealt[turn] ?? '']));
  for (const index of indexes.filter((one) => live.has(one))) {
    const holder = [...turns].find(([, domain]) => domain === mapped.get(index))?.[0];
    if (holder === undefined) continue;
    turns.set(holder, turns.get(index) ?? '');
    turns.delete(index);
  }
  for (const [index, domain] of turns) {
    const own = mapped.get(index);
    if (!own || !dealt.includes(own) || count([...mapped.values()], (other) => other === own) > most)
      mapped.set(index, domain);
  }
  return mapped;
}

import { conditionOf } from '../../../api/conditions';
import { Nodes } from '../../../api/kinds/node';
import { sameJson, type JsonObject } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { MINUTE } from '../../../engine/duration';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachines } from '../../machine-api/api/kinds';
import type { MapiMachine } from '../../machine-api/api/types';
import { indexInName } from '../api/masters';
import { DEFAULT_REPLICAS } from '../api/names';
import { differences, domainOf, placements, providerOf, templateOf } from '../api/template';
import type { ControlPlaneSet } from '../api/types';
import { admittedSpec } from '../defaults';
import {
  CPMS_DEFAULTS_TEMPLATE,
  CPMS_IGNORES_BOOT_IMAGE,
  CPMS_NEEDS_READY_NODE,
  CPMS_PREFERS_USED_DOMAINS,
  TOLERATES_UNREADY_MASTER,
} from '../switches';
import { filledUp, mapDomains } from './domains';

// cluster-control-plane-machine-set-operator 85f92f79, provider.go: generateMachineInfo and isMachineReady.

const UNREADY_GRACE_MS = 20 * MINUTE;

export interface Master {
  machine: MapiMachine;
  name: string;
  ready: boolean;
  deleting: boolean;
  /** The fields of its `providerSpec` that are out of date. */
  diff: string[];
}

/** One index, with its masters and the `providerSpec` of its next one. */
export interface Slot {
  index: number;
  masters: Master[];
  provider: JsonObject;
}

export interface Survey {
  slots: Slot[];
  /** Why the masters cannot be told apart or judged. */
  problem?: string;
}

export function isCurrent({ diff }: Master): boolean {
  return diff.length === 0;
}

export function needsReplacement(master: Master): boolean {
  return master.deleting || !isCurrent(master);
}

export function isPending(master: Master): boolean {
  return !master.ready && !needsReplacement(master);
}

export function isUpdated(master: Master): boolean {
  return master.ready && isCurrent(master);
}

function isReady({ status }: MapiMachine, view: View, reconcile: Reconcile): boolean {
  const node = view.get(Nodes, undefined, status?.nodeRef?.name ?? '');
  const ready = conditionOf(node?.status?.conditions, 'Ready');
  const runs = status?.phase === 'Running' || (status?.phase === 'Deleting' && !!status.nodeRef);
  if (!runs || ready?.status === 'True' || !reconcile.switchValue(CPMS_NEEDS_READY_NODE)) return runs;
  if (status?.phase !== 'Running' || !ready?.lastTransitionTime) return false;
  const { clock } = reconcile;
  return (
    clock.nowMs - clock.msOf(ready.lastTransitionTime) < UNREADY_GRACE_MS &&
    reconcile.switchValue(TOLERATES_UNREADY_MASTER)
  );
}

export function selectedBy(set: ControlPlaneSet, view: View): MapiMachine[] {
  return view.select(MapiMachines, set.metadata.namespace, set.spec.selector);
}

export function survey(set: ControlPlaneSet, view: View, reconcile: Reconcile): Survey {
  const [template, machines, replicas] = [
    templateOf(set),
    selectedBy(set, view),
    set.spec.replicas ?? DEFAULT_REPLICAS,
  ];
  const placed = placements(template);
  const prefersUsed = (): boolean => reconcile.switchValue(CPMS_PREFERS_USED_DOMAINS);
  const domains =
    placed.size > 0 ? mapDomains(machines, [...placed.keys()], replicas, prefersUsed) : new Map<number, string>();
  const indexOf = (machine: MapiMachine): number | undefined =>
    indexInName(machine) ?? [...domains].find(([, domain]) => domain === domainOf(providerOf(machine.spec)))?.[0];
  const unplaced = machines.find((machine) => indexOf(machine) === undefined);
  if (unplaced) return { slots: [], problem: `could not determine machine index of ${nameOf(unplaced)}` };
  const lost = machines
    .flatMap(({ status }) => status?.nodeRef?.name ?? [])
    .find((name) => !view.get(Nodes, undefined, name));
  if (lost && reconcile.switchValue(CPMS_NEEDS_READY_NODE))
    return {
      slots: [],
      problem: `error checking machine readiness: failed to get Node "${lost}": Node "${lost}" not found`,
    };
  const used = machines.flatMap((machine) => indexOf(machine) ?? []);
  const admitted = (value: JsonObject): JsonObject => providerOf(admittedSpec(template, value, reconcile.installation));
  const ignoresBootImage = (): boolean => reconcile.switchValue(CPMS_IGNORES_BOOT_IMAGE);
  const slots = filledUp(used, replicas).map((index): Slot => {
    const provider = placed.get(domains.get(index) ?? '') ?? providerOf(template.spec);
    const defaulted = admitted(provider);
    const wanted =
      sameJson(defaulted, provider) || reconcile.switchValue(CPMS_DEFAULTS_TEMPLATE) ? defaulted : provider;
    const masters = machines
      .filter((machine) => indexOf(machine) === index)
      .map((machine) => ({
        machine,
        name: nameOf(machine),
        ready: isReady(machine, view, reconcile),
        deleting: isDeleting(machine),
        // A master that was loaded in part never passed the webhook, so it gets the same defaults.
        diff: differences(template, wanted, admitted(providerOf(machine.spec)), ignoresBootImage),
      }));
    return { index, masters, provider };
  });
  return { slots };
}

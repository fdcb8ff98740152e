import { mergePatch } from '../../../api/merge-patch';
import { isDeleting, nameOf } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachines } from '../../machine-api/api/kinds';
import type { LifecycleHook, MapiMachine } from '../../machine-api/api/types';
import { hasEtcdHook } from '../api/masters';
import { ETCD_HOOK } from '../api/names';
import * as rules from './rules';
import { keysOf, type Work } from './work';

function unhooked({ masters }: Work): MapiMachine | undefined {
  return masters.find((master) => !isDeleting(master) && !hasEtcdHook(master));
}

function departed({ masters, members }: Work): MapiMachine | undefined {
  return masters.find(
    (master) => isDeleting(master) && hasEtcdHook(master) && !members.some((member) => member.master === master),
  );
}

function writeHooks(reconcile: Reconcile, master: MapiMachine, own: LifecycleHook[]): void {
  const others = master.spec.lifecycleHooks?.preDrain?.filter(({ name }) => name !== ETCD_HOOK.name) ?? [];
  const hooks = [...others, ...own];
  const spec = { lifecycleHooks: { preDrain: hooks.length > 0 ? hooks : null } };
  reconcile.write((client) => client.update(MapiMachines, mergePatch(master, { spec })));
}

export const guards = {
  masterLacksHook: (work: Work): boolean => unhooked(work) !== undefined,
  masterHasLeft: (work: Work): boolean => departed(work) !== undefined,
};

export const actions = {
  addHook(work: Work, reconcile: Reconcile): void {
    const master = required(unhooked(work));
    reconcile.note(rules.HOOK_ADDED, { machine: nameOf(master) }, { about: keysOf([master]) });
    writeHooks(reconcile, master, [ETCD_HOOK]);
  },
  removeHook(work: Work, reconcile: Reconcile): void {
    const master = required(departed(work));
    reconcile.note(rules.HOOK_REMOVED, { machine: nameOf(master) }, { about: keysOf([master]) });
    writeHooks(reconcile, master, []);
  },
};

import { isDeleting } from '../../../api/object';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { MapiMachines } from '../../machine-api/api/kinds';
import { ControlPlaneSets, SET_KEY } from '../api/kinds';
import { isMaster, mastersIn } from '../api/masters';
import { watchSome } from '../watches';
import { chart, type Work } from './chart';

export default defineController<Work>({
  name: 'controlplane-machineset-generator',
  title: 'ControlPlaneMachineSet generator',
  about: 'Keeps an Inactive ControlPlaneMachineSet that matches the masters, unless there is an Active one.',
  chart,
  runsIn: ({ kubeadm }) => !kubeadm,
  reconciles: ControlPlaneSets,
  watches: [watchSome(MapiMachines, isMaster, SET_KEY)],
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.own(ControlPlaneSets);
    if (reconcile.key !== SET_KEY || (set && (isDeleting(set) || set.spec.state === 'Active'))) return undefined;
    return { set, masters: mastersIn(reconcile.view) };
  },
});

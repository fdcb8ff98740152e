import { MINUTE } from '../../../engine/duration';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { ControlPlaneSets, SET_KEY } from '../api/kinds';
import { hasForeignDomains, templateOf } from '../api/template';
import { watchMasters } from '../watches';
import { chart } from './chart';
import { needsReowning } from './ownership';
import { selectedBy, survey } from './survey';
import { desiredOf, type Work } from './work';

export default defineController<Work>({
  name: 'controlplane-machineset',
  title: 'ControlPlaneMachineSet controller',
  about: 'Keeps one up-to-date master for each index, and replaces them one at a time.',
  chart,
  runsIn: ({ kubeadm }) => !kubeadm,
  reconciles: ControlPlaneSets,
  watches: watchMasters(SET_KEY),
  resyncMs: 30 * MINUTE,
  begin(reconcile: Reconcile): Work | undefined {
    const set = reconcile.key === SET_KEY ? reconcile.own(ControlPlaneSets) : undefined;
    if (!set) return undefined;
    if (hasForeignDomains(templateOf(set)))
      reconcile.notice(
        'The failure domains of the ControlPlaneMachineSet are of a platform that is not simulated. A master is judged only by the fields that the template has.',
      );
    const machines = selectedBy(set, reconcile.view);
    return {
      ...survey(set, reconcile.view, reconcile),
      set,
      toReown: machines.filter((machine) => needsReowning(set, machine)),
      visited: 0,
      surge: machines.length - desiredOf({ set }),
      liveMasters: [],
    };
  },
});

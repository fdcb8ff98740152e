import { ignoring } from '../../../api/errors';
import { keyFor } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { annotationOf, controllerReference, nameOf, ownerReference, type Manifest } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Ranked } from '../../../engine/rule';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { KubeadmConfigs } from '../../cluster-api/api/bootstrap';
import { asTemplate } from '../../cluster-api/api/contract';
import { CapiMachines, servesV1beta2 } from '../../cluster-api/api/kinds';
import { machineName, RANDOM_FIELD } from '../../cluster-api/api/naming';
import { cloneOf } from '../../cluster-api/common/clone';
import { edit } from '../../cluster-api/common/closing';
import { configFor, flagsAsMaps } from '../api/config';
import { maxSurgeOf } from '../api/kinds';
import { DEFAULT_NAMING, REMEDIATION_FOR, REMEDIATION_IN_PROGRESS } from '../api/names';
import { anyOf, domainForNext, eligibleOf, likeliestOf } from './domains';
import { machineMetadata, partsMetadata, readinessGatesOf, remember } from './machines';
import { awaitResync } from './resync';
import * as rules from './rules';
import { countsOf, goingOf, keysOf, machineSpecOf, outdatedOf, wantedOf, type Work } from './work';

// Cluster API v1.12.11: update.go, rollingUpdate; scale.go; helpers.go, cloneConfigsAndGenerateMachine.

/** How many Machines it aims at. A rollout adds its surge, and takes one away as soon as it has that many. */
function targetOf(work: Work): number {
  return wantedOf(work) + (outdatedOf(work).length > 0 ? maxSurgeOf(work.object) : 0);
}

function freeMachineName({ object, clusterName = '' }: Work, { random, view, key, namespace }: Reconcile): string {
  const template = object.spec.machineNaming?.template;
  const naming = template?.includes(RANDOM_FIELD) ? template : DEFAULT_NAMING;
  for (;;) {
    const suffix = random.nameSuffix(random.next(`machine of ${key}`));
    const name = machineName(naming, clusterName, nameOf(object), suffix, 'kubeadmControlPlane');
    if (!view.get(CapiMachines, namespace, name)) return name;
  }
}

function partMetadata(work: Work, reconcile: Reconcile): Parameters<typeof cloneOf>[2] {
  const { name } = (work.next ??= { name: freeMachineName(work, reconcile), parts: [] });
  return { name, ...partsMetadata(work, reconcile), ownerReferences: [ownerReference(work.object)] };
}

function createPart(work: Work, reconcile: Reconcile, kind: Kind, manifest: Manifest): void {
  const { name, parts } = required(work.next);
  reconcile.note(rules.PART_CREATED, { machine: name, kind: kind.kind });
  reconcile.write(
    (client) => client.create(kind, manifest),
    (object) => void parts.push({ kind, object }),
  );
}

export const scalingGuards = {
  tooFew: (work: Work): Verdict =>
    given(work.replicas.length < targetOf(work), { machines: work.replicas.length, target: targetOf(work) }),
  tooMany: (work: Work): Verdict =>
    given(work.replicas.length > wantedOf(work), { machines: work.replicas.length, wanted: wantedOf(work) }),
  someOutdated: (work: Work): Verdict => given(outdatedOf(work).length > 0, { outdated: outdatedOf(work).length }),
  partLeft: ({ next }: Work): boolean => !!next?.parts.length,
};

export const scalingActions = {
  rest(work: Work, reconcile: Reconcile): void {
    const { after } = work.object.spec.rollout ?? {};
    const untilMs = after ? reconcile.clock.msOf(after) : -Infinity;
    if (untilMs < reconcile.clock.nowMs) return reconcile.note(rules.STEADY, { ...countsOf(work), steady: true });
    reconcile.note(rules.AWAITS_ROLLOUT_TIME, { plane: reconcile.name }, { untilMs });
    awaitResync(reconcile, untilMs);
  },
  cloneInfra(work: Work, reconcile: Reconcile): void {
    const template = asTemplate(required(work.template));
    const { kind, manifest } = cloneOf(template, reconcile.catalog, partMetadata(work, reconcile));
    createPart(work, reconcile, kind, manifest);
  },
  createConfig(work: Work, reconcile: Reconcile): void {
    const { server, namespace } = reconcile;
    const config = configFor(work.object, work.replicas.length > 0 ? 'join' : 'init');
    const spec = servesV1beta2(reconcile.profileOf(server, namespace)) ? config : flagsAsMaps(config);
    createPart(work, reconcile, KubeadmConfigs, { metadata: { ...partMetadata(work, reconcile), namespace }, spec });
  },
  createMachine(work: Work, reconcile: Reconcile): void {
    const { object: plane, clusterName = '' } = work;
    const { namespace } = reconcile;
    const { name, parts } = required(work.next);
    const [infrastructureRef, configRef] = parts.map(({ kind }) => ({ apiGroup: kind.group, kind: kind.kind, name }));
    const own = machineMetadata(work, reconcile);
    const remediation = annotationOf(plane, REMEDIATION_IN_PROGRESS);
    const annotations = { ...own.annotations, ...(remediation && { [REMEDIATION_FOR]: remediation }) };
    const [failureDomain, readinessGates] = [domainForNext(work, reconcile), readinessGatesOf(work, reconcile)];
    const manifest = {
      metadata: { name, namespace, labels: own.labels, annotations, ownerReferences: [controllerReference(plane)] },
      spec: {
        clusterName,
        version: plane.spec.version,
        ...(failureDomain && { failureDomain }),
        infrastructureRef: required(infrastructureRef),
        bootstrap: { configRef },
        ...(readinessGates && { readinessGates }),
        deletion: machineSpecOf(plane).deletion,
      },
    };
    const facts = { ...countsOf(work), machine: name, domain: failureDomain };
    reconcile.note(rules.MACHINE_CREATED, facts, { about: [keyFor(CapiMachines, namespace, name)] });
    reconcile.write(
      (client) => client.create(CapiMachines, manifest),
      (machine) => {
        remember(work, machine, reconcile);
        if (remediation) edit(work, { metadata: { annotations: { [REMEDIATION_IN_PROGRESS]: null } } });
      },
    );
  },
  discardPart({ next }: Work, reconcile: Reconcile): void {
    const spare = next?.parts.pop();
    if (spare) reconcile.write((client) => client.delete(spare.kind, spare.object));
  },
  pickSurplus(work: Work, reconcile: Reconcile): void {
    const { ground, eligible } = eligibleOf(work, reconcile);
    const tied = likeliestOf(work, eligible);
    // No draw is spent on a choice that a deletion under way makes idle.
    const going = work.replicas.some(({ machine }) => machine.metadata.deletionTimestamp)
      ? tied[0]
      : anyOf(tied, 'old domain', reconcile);
    const rows = work.replicas.map((replica): Ranked => {
      const score = Number(eligible.includes(replica)) + Number(tied.includes(replica));
      const place = replica.machine.spec.failureDomain ?? 'no failure domain';
      const reasons = [`not ${ground}`, `${ground}, in ${place}`, `${ground}, and the oldest such in ${place}`];
      return { name: replica.name, score, reason: required(reasons[score]), chosen: replica === going };
    });
    work.going = going;
    work.choice = {
      ground,
      tied,
      ranking: rows.sort((a, b) => Number(b.chosen) - Number(a.chosen) || b.score - a.score),
    };
  },
  deleteSurplus(work: Work, reconcile: Reconcile): void {
    const going = goingOf(work);
    const { ground, ranking, tied } = required(work.choice);
    const facts = { ...countsOf(work), machine: going.name, ground, byChance: tied.length > 1, ranking };
    reconcile.note(rules.SURPLUS_DELETED, facts, { about: keysOf(going) });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(CapiMachines, going.machine)));
  },
};

import { CLUSTER_NAME_LABEL } from '../../controllers/cluster-api/api/names';
import { MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { CLUSTER_NAME } from '../../cluster/cluster-api-install';
import { toYaml } from '../../shell/serialize';
import { ownerAmong, withoutHash, withoutSuffix } from '../names';
import {
  COMPANION_KINDS,
  GROUP_KINDS,
  isControlPlaneSet,
  isMachine,
  KUBEADM_PLANE,
  nounNamed,
  type Noun,
} from '../noun';
import { textAt, type Pasted } from '../objects';
import { ageOf } from '../shown/age';
import { factsIn } from '../shown/facts';
import { isQuiet } from '../shown/states';
import { nounOfObject } from '../steps/bundles';
import type { Call } from '../steps/call';
import { fieldsOfFacts } from '../steps/fields';
import type { Material } from '../steps/files';
import type { Intent } from '../steps/intent';
import { intentOf, sameKind, type TicketStep } from '../steps/step';
import { repliesIn } from '../steps/typed';
import { isGroup, isKubeadmPlane, isWorkload, type Resource, type Setting } from './resource';
import { groupNoun, homeOf, INSTALLERS_SET, usualGroup } from './placement';
import { actsOnMasters, isControlPlane, isPastedMaster, appearancesIn, type Appearance } from './appearances';

const DEFAULT_NAMES: Record<string, string> = {
  ClusterAutoscaler: 'default',
  Deployment: 'workload',
  Job: 'workload',
  PodDisruptionBudget: 'budget',
  MachineHealthCheck: 'health-check',
  MachineAutoscaler: 'bounds',
};

function labelledCluster({ metadata }: Pasted): string | undefined {
  const name = metadata.labels?.[CLUSTER_NAME_LABEL];
  return typeof name === 'string' ? name : undefined;
}

/** Every object that a ticket has, from its manifests, commands, prose and tables. */
export class Inventory {
  readonly resources: Resource[] = [];
  readonly steps: readonly TicketStep[];
  readonly appearances: readonly Appearance[];
  /** A ControlPlaneMachineSet that came without its masters' manifests. It is restored together with them. */
  readonly pastedSet?: Pasted;
  readonly hasPastedMasters: boolean;
  private readonly subjects = new Map<number, Resource | undefined>();

  constructor(
    material: Material,
    readonly setting: Setting,
  ) {
    this.steps = material.steps;
    this.appearances = appearancesIn(this.steps);
    this.hasPastedMasters = material.objects.some(isPastedMaster);
    if (!this.hasPastedMasters) this.pastedSet = material.objects.find(isControlPlaneSet);
    for (const object of material.objects) this.addGiven(object);
    this.steps.forEach((step, at) => {
      if (step.type !== 'typed' || step.role !== 'write') return;
      if (step.calls.some(({ verb }) => verb === 'create' || verb === 'apply'))
        for (const object of step.objects) this.addGiven(object, at);
      for (const call of step.calls) this.addFromFlags(call, at);
      for (const { noun, name, done } of repliesIn(step.output))
        if (done === 'created' && noun && isGroup({ noun }) && !this.named(name, noun))
          this.add(groupNoun(this, noun, name), name, 'given', { at });
    });
    this.addShown();
    this.steps.forEach((step, at) => {
      const intent = intentOf(step);
      if (intent?.verb === 'create') this.addTold(intent, at);
    });
    this.steps.forEach((_, at) => this.subjects.set(at, this.findSubject(at)));
  }

  get groups(): Resource[] {
    return this.resources.filter(isGroup);
  }

  /** The starting cluster has its own worker sets, so those that commands name need not be supplied. */
  leaveToStartingCluster(): void {
    for (const group of this.groups)
      if (group.origin === 'there' && group.name.startsWith(`${CLUSTER_NAME}-worker-`)) group.origin = 'given';
  }

  named(name: string | undefined, noun?: Noun): Resource | undefined {
    const fits = (resource: Resource): boolean =>
      !noun ||
      (isGroup({ noun }) ? isGroup(resource) : resource.noun.kind === noun.kind || sameKind(resource.noun, noun));
    return this.resources.find((resource) => resource.name === name && fits(resource));
  }

  /** The group that made a Machine or a set, or the workload that made a pod. */
  ownerOf(name: string, noun: Noun): Resource | undefined {
    const owners =
      noun.kind === 'Pod' || noun.kind === 'ReplicaSet'
        ? this.resources.filter(isWorkload)
        : isMachine(noun) || noun.kind === 'MachineSet'
          ? this.groups
          : [];
    const direct =
      noun.kind === 'MachineSet'
        ? undefined
        : owners.find((owner) => name.slice(0, -6) === owner.name.slice(0, 57) && name.at(-6) === '-');
    const layered = owners.filter((owner) => owner.noun.kind !== 'MachineSet');
    const owner =
      noun.kind === 'MachineSet' && this.named(name, noun)
        ? undefined
        : ownerAmong(
            name,
            layered.map((one) => one.name),
          );
    return direct ?? layered.find((one) => one.name === owner);
  }

  /** What a step acts on: the object that it creates or names, the group of the machine that it names, or else what was last spoken of. */
  subjectAt(at: number): Resource | undefined {
    return this.subjects.get(at);
  }

  /** The group that a step is about or, for one that makes something else, that this is for. */
  groupAt(at: number, noun?: Noun): Resource | undefined {
    const fitting = this.groups.filter(
      (group) => (!noun || !isGroup({ noun }) || this.fits(group, noun)) && (group.at ?? -1) <= at,
    );
    const spoken = [...this.steps.keys()]
      .sort((a, b) => (a <= at ? at - a : a + at) - (b <= at ? at - b : b + at))
      .map((other) => this.subjects.get(other) ?? this.explicitSubject(other));
    return spoken.find((resource) => resource && fitting.includes(resource)) ?? this.likeliest(fitting);
  }

  private fits(group: Resource, noun: Noun): boolean {
    const wanted = groupNoun(this, noun, '');
    return (
      group.noun.kind === wanted.kind &&
      (!noun.api || group.noun.api === noun.api || this.setting.cluster === 'openshift-tech-preview')
    );
  }

  /** A group that is written to, unwell or not the installer's is what a ticket is likely about. */
  private likeliest(groups: readonly Resource[]): Resource | undefined {
    const score = (group: Resource): number => {
      const own = this.appearances.filter(
        ({ name, noun }) => name === group.name || this.ownerOf(name, noun) === group,
      );
      const youngest = Math.min(...own.map(({ row }) => ageOf(row?.cells.AGE)?.ms ?? Infinity), 1e12);
      const isTarget = this.appearances.some(({ row }) => row?.cells['REF NAME'] === group.name);
      const sizes = new Set(
        own.filter(({ row, name }) => row && name === group.name).map(({ row }) => row?.cells.DESIRED),
      );
      const marks = [
        own.some(({ written }) => written),
        isTarget,
        sizes.size > 1,
        own.some(({ row }) => row && !isQuiet(row)),
        !INSTALLERS_SET.test(group.name) && !isKubeadmPlane(group),
      ];
      return marks.reduce((total, mark) => total * 2 + Number(mark), 0) - youngest / 2e12;
    };
    return groups.map((group) => ({ group, score: score(group) })).sort((a, b) => b.score - a.score)[0]?.group;
  }

  private explicitSubject(at: number): Resource | undefined {
    const made = this.resources.filter((resource) => resource.at === at);
    const seen = this.appearances.filter((one) => one.at === at && one.written);
    return (
      made.find(isGroup) ??
      made[0] ??
      seen
        .map(({ name, noun }) =>
          isMachine(noun) ? this.ownerOf(name, noun) : (this.named(name, noun) ?? this.ownerOf(name, noun)),
        )
        .find(Boolean)
    );
  }

  private findSubject(at: number): Resource | undefined {
    const intent = intentOf(this.steps[at]);
    if (actsOnMasters(this.steps[at], this.appearances)) return undefined;
    const explicit = this.explicitSubject(at);
    if (explicit || !intent || (!['scale', 'set', 'delete', 'until'].includes(intent.verb) && !('choice' in intent)))
      return explicit;
    const noun = 'noun' in intent ? intent.noun : undefined;
    if (noun && !isGroup({ noun }) && !('choice' in intent))
      return this.resources.findLast((resource) => sameKind(resource.noun, noun) && (resource.at ?? -1) <= at);
    return (
      this.groupAt(at, noun) ??
      this.add(groupNoun(this, noun && isGroup({ noun }) ? noun : usualGroup(this.setting), ''), 'workers', 'there')
    );
  }

  private add(noun: Noun, name: string, origin: Resource['origin'], more: Partial<Resource> = {}): Resource {
    const resource = {
      noun,
      name,
      origin,
      fields: {},
      ...homeOf(this, noun, name, more),
      ...Object.fromEntries(Object.entries(more).filter(([, value]) => value !== undefined)),
    };
    this.resources.push(resource);
    return resource;
  }

  private addGiven(object: Pasted, at?: number): void {
    const noun = nounOfObject(object);
    const name = object.metadata.name ?? object.metadata.generateName?.replace(/-$/, '');
    if (
      !noun ||
      !name ||
      ![...GROUP_KINDS, ...COMPANION_KINDS, 'HostedCluster'].includes(noun.kind) ||
      (object.metadata.ownerReferences && !isKubeadmPlane({ noun })) ||
      this.named(name, noun)
    )
      return;
    const fields = {
      ...fieldsOfFacts(factsIn(toYaml({ metadata: object.metadata.annotations, spec: object.spec }))),
      target: textAt(object, 'spec.scaleTargetRef.name'),
    };
    const { namespace } = object.metadata;
    const step = this.steps[at ?? -1];
    const flagged = step?.type === 'typed' ? step.calls[0]?.flags.namespace : undefined;
    this.add(noun, name, 'given', {
      at,
      object,
      fields,
      namespace: namespace ?? flagged,
      cluster: textAt(object, 'spec.clusterName') ?? (isKubeadmPlane({ noun }) ? labelledCluster(object) : undefined),
    });
  }

  private addFromFlags({ verb, noun, names: [name], flags }: Call, at: number): void {
    if (verb !== 'create' || !noun || !name || ![...COMPANION_KINDS, 'NodePool', 'HostedCluster'].includes(noun.kind))
      return;
    const hosted = noun.kind === 'HostedCluster';
    const replicas = flags.replicas ?? flags['node-count'] ?? flags['node-pool-replicas'];
    const fields = {
      replicas,
      instanceType: flags['instance-type'] ?? 'm5.large',
      upgradeType: flags['node-upgrade-type'],
    };
    const namespace = flags.namespace ?? (hosted || noun.kind === 'NodePool' ? 'clusters' : undefined);
    const cluster = hosted ? name : noun.kind === 'NodePool' ? (flags['cluster-name'] ?? 'example') : undefined;
    this.add(noun, name, 'given', { at, fields, namespace, cluster });
    const zones = (flags.zones ?? `${flags.region ?? 'us-east-1'}a`).split(',');
    const pools = this.setting.platform === 'aws' ? zones.map((zone) => `${name}-${zone}`) : [name];
    if (hosted && Number(replicas ?? 0) >= 0)
      for (const pool of pools) this.add({ kind: 'NodePool' }, pool, 'given', { at, fields, namespace, cluster });
  }

  /** What only tables and commands name is there from the start, unless a prose step turns out to create it. */
  private addShown(): void {
    const rank = ({ noun }: Appearance): number => (noun.kind === 'MachineSet' ? 1 : isMachine(noun) ? 2 : 0);
    const toldNames = this.steps.flatMap((step): Appearance[] =>
      step.type === 'told' && step.intent.verb === 'create' && step.intent.name
        ? [{ noun: step.intent.noun, name: step.intent.name, at: 0 }]
        : [],
    );
    for (const seen of [...this.appearances, ...toldNames].sort((a, b) => rank(a) - rank(b))) {
      const { noun, name } = seen;
      if (this.named(name, noun) || this.ownerOf(name, noun)) continue;
      if (isControlPlane(seen)) {
        const plane = isMachine(noun) && this.setting.cluster === 'cluster-api' ? withoutSuffix(name) : undefined;
        if (plane) this.add({ kind: KUBEADM_PLANE, api: 'cluster' }, plane, 'there');
        continue;
      }
      if (COMPANION_KINDS.includes(noun.kind)) {
        const api =
          noun.kind === 'MachineHealthCheck' ? (noun.api ?? usualGroup(this.setting).api ?? 'cluster') : undefined;
        if (!/^openshift-/.test(seen.namespace ?? '') || !isWorkload(seen) || seen.written)
          this.add({ kind: noun.kind, api }, name, 'there');
        continue;
      }
      const set = isMachine(noun) ? withoutSuffix(name) : isGroup(seen) ? name : undefined;
      if (!set) continue;
      const layered =
        !this.setting.cluster.startsWith('openshift') &&
        (isMachine(noun) || (noun.kind === 'MachineSet' && !seen.written)) &&
        withoutHash(set) !== set;
      const own = layered ? withoutHash(set) : set;
      if (!this.named(own, { kind: 'MachineSet' }))
        this.add(
          groupNoun(
            this,
            layered ? { kind: 'MachineDeployment' } : isMachine(noun) ? { kind: 'MachineSet', api: noun.api } : noun,
            own,
          ),
          own,
          'there',
        );
    }
  }

  private addTold({ noun: said, name, fields, exists }: Intent & { verb: 'create' }, at: number): void {
    const group = isGroup({ noun: said });
    const firstSeen = (resource: Resource): number =>
      this.appearances.find((seen) => seen.name === resource.name || this.ownerOf(seen.name, seen.noun) === resource)
        ?.at ?? Infinity;
    const candidates = this.resources.filter(
      (resource) =>
        resource.at === undefined &&
        (exists || (resource.origin === 'there' && firstSeen(resource) >= at)) &&
        (group
          ? isGroup(resource) && (this.fits(resource, said) || said.kind === 'NodePool')
          : sameKind(resource.noun, said)),
    );
    const own = candidates.filter(
      (resource) =>
        exists ||
        !INSTALLERS_SET.test(resource.name) ||
        this.appearances.some((seen) => seen.name === resource.name && seen.written) ||
        candidates.length === 1,
    );
    const found = this.named(name, said) ?? (group ? this.likeliest(own) : own[0]);
    const noun = group
      ? groupNoun(this, said, found?.name ?? '')
      : said.kind === 'MachineHealthCheck'
        ? { ...said, api: said.api ?? usualGroup(this.setting).api ?? 'cluster' }
        : said;
    const taken = this.resources.filter((resource) => resource.noun.kind === noun.kind).length;
    const fallback = `${DEFAULT_NAMES[noun.kind] ?? 'workers'}${taken > 0 && noun.kind !== 'ClusterAutoscaler' ? `-${taken + 1}` : ''}`;
    const resource = found ?? this.add(noun, fallback, 'there', { fields });
    if (resource.origin === 'given') return;
    const settled = group && !fields.authoritativeAPI ? noun : resource.noun;
    Object.assign(
      resource,
      { noun: settled, fields: { ...resource.fields, ...fields }, origin: exists ? 'there' : 'told', at },
      homeOf(this, settled, resource.name, { fields }),
    );
    if (fields.authoritativeAPI)
      Object.assign(resource, { noun: nounNamed('machineset.m'), namespace: MAPI_NAMESPACE });
  }
}

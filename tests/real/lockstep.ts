import { isDeepStrictEqual } from 'node:util';
import { withConditions } from '../../src/api/conditions';
import { ApiError, ignoring } from '../../src/api/errors';
import { evict } from '../../src/api/eviction';
import { bind } from '../../src/api/binding';
import { Nodes } from '../../src/api/kinds/node';
import * as w from '../../src/api/kinds/workloads';
import { reportReadiness } from '../../src/cloud/kubelet';
import { World } from '../../src/cluster/world';
import kubernetes from '../../src/controllers/kubernetes/family';
import { activeMembers } from '../../src/controllers/kubernetes/workload/members';
import { checkScenario } from '../../src/scenario/parse';
import { resolve } from '../../src/scenario/resolve';
import type { Tally } from './decisions';
import type { Rows } from './objects';
import { applyChange, comparedFields, concernsNodeHealth, PREEMPTED, shrunkPods } from './recording';
import type { Action, Recording, Round, Row } from './recording';
import { startedStatus } from './stand-in-kubelet';
import { PRIORITY_CLASSES } from './workloads';

const KINDS: Record<string, any> = Object.fromEntries(
  [Nodes, w.Deployments, w.ReplicaSets, w.StatefulSets, w.DaemonSets, w.PodDisruptionBudgets, w.Pods].map((kind) => [
    kind.kind,
    kind,
  ]),
);
/** A real DaemonSet does not recount for a new taint, so only its pods are compared. */
const COMPARED = Object.values(KINDS).filter((kind) => kind !== w.DaemonSets);
/** The recording says what these did, and `decisions.ts` judges the scheduler. */
const REPLAYED = ['scheduler', 'kubelet'];
const FAMILY = { ...kubernetes, controllers: kubernetes.controllers.filter(({ name }) => !REPLAYED.includes(name)) };
const { settings } = resolve(checkScenario({ format: 1, cluster: 'empty', versions: { openshift: '4.21' } }));

/** Long enough for a whole zone to be tainted, which the real controller was told to do faster. */
const NODE_ROUND_MS = 60_000;
const ROUND_MS = 200;

function pinOf(spec: any) {
  return spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms[0]
    .matchFields?.[0].values[0];
}

/** The playground's controllers, taken through a recording. Where the real cluster had a choice, they get its choice. */
class Lockstep {
  readonly real: Rows = new Map();
  /** By the id of a real pod: the uid of ours. */
  private readonly twins = new Map<string, string>();
  private leaving: string[] = [];
  private readonly world = new World(
    settings,
    {
      replicaset: { actions: { pickSurplus: ({ context }) => this.pickSurplus(context.work, context.reconcile.view) } },
    },
    [FAMILY],
  );
  private readonly user = this.world.api.client({ actor: 'user' });

  constructor(private readonly recording: Recording) {
    for (const one of PRIORITY_CLASSES) this.user.create(w.PriorityClasses, one);
  }

  /** Gives what differs afterwards. */
  play(round: Round): string[] {
    this.leaving = shrunkPods(round, this.real);
    const refusal = this.perform(round.action);
    this.advance(concernsNodeHealth(round.action) ? NODE_ROUND_MS : ROUND_MS);
    for (const change of round.changes) {
      const [id, fields] = change;
      applyChange(this.real, change);
      if (!fields) this.twins.delete(id);
      const pod = (fields?.node || fields?.disruption === PREEMPTED) && this.twinOf(id);
      if (!pod) continue;
      if (fields.node) bind(this.user, pod, fields.node);
      else this.user.delete(w.Pods, pod);
      this.advance(ROUND_MS);
    }
    const wanted = 'evict' in round.action ? round.action.refusal : undefined;
    return [
      ...(refusal === wanted ? [] : [`the eviction got "${wanted}", but "${refusal}" in the model`]),
      ...this.differences(),
    ];
  }

  private advance(lengthMs: number) {
    const { clock } = this.world.engine;
    const endMs = clock.nowMs + lengthMs;
    while (clock.nextAtMs() <= endMs) void clock.tick();
    clock.nowMs = endMs;
  }

  /** It deletes as many as it decides to, but those that the real one took, whose ranking `decisions.ts` judges. */
  private pickSurplus(work: any, view: any) {
    const taken = this.leaving.map((id) => this.twins.get(id));
    const paired = new Set(this.twins.values());
    const place = ({ metadata: { uid } }) =>
      taken.includes(uid) ? taken.indexOf(uid) : taken.length + Number(paired.has(uid));
    work.surplus = activeMembers(view, work.set)
      .sort((a, b) => place(a) - place(b))
      .slice(0, work.active - work.set.spec.replicas);
  }

  /** Generated names differ, so a new real pod is paired with any new one of ours from the same template. */
  private twinOf(id: string) {
    const pods = this.user.view.list(w.Pods);
    if (this.twins.has(id)) return pods.find(({ metadata }) => metadata.uid === this.twins.get(id));
    const row = this.real.get(id)!;
    const paired = new Set(this.twins.values());
    const twin = pods.find(
      ({ metadata, spec }) =>
        !paired.has(metadata.uid) &&
        metadata.labels?.app === row.app &&
        spec.containers[0].image === row.image &&
        pinOf(spec) === pinOf(this.recording.specs[row.spec]) &&
        (row.ownerKind !== 'StatefulSet' || id === `Pod/${metadata.name}`),
    );
    if (twin) this.twins.set(id, twin.metadata.uid);
    return twin;
  }

  private find(id: string): [kind: any, object: any] {
    const [kind, name] = id.split('/');
    return [KINDS[kind], kind === 'Pod' ? this.twinOf(id) : this.user.view.get(KINDS[kind], 'default', name)];
  }

  /** Gives the refusal of an eviction. */
  private perform(action: Action): string | undefined {
    const { user } = this;
    const now = this.world.engine.clock.timestamp();
    if ('create' in action) for (const object of action.create) user.create(KINDS[object.kind], object);
    else if ('patch' in action) user.patch(...this.find(action.patch), action.with);
    else if ('silence' in action)
      reportReadiness(this.world.api, user.server, action.silence.split('/')[1], 'Unknown', user.origin);
    else if ('conditions' in action) {
      const [, node] = this.find(action.conditions);
      const wanted = Object.entries(action.are).map(([type, status]): any => ({ type, status }));
      user.patchStatus(Nodes, node, { conditions: withConditions(node.status.conditions, wanted, now) });
    } else if ('start' in action) {
      for (const [id, start] of Object.entries(action.start))
        user.patchStatus(...this.find(id), startedStatus(start) as any);
    } else if ('remove' in action) {
      for (const id of action.remove)
        ignoring('NotFound', () => user.delete(...this.find(id), { gracePeriodSeconds: 0 }));
    } else if ('waitMs' in action) this.advance(action.waitMs);
    else {
      try {
        evict(user, this.find(action.evict)[1]);
      } catch (error: any) {
        if (!(error instanceof ApiError)) throw error;
        return `${error.message} ${(error as any).explanation}`;
      }
    }
  }

  private differences() {
    const nameOf = (id: string, row: Row) =>
      id.startsWith('ReplicaSet/') ? `ReplicaSet/${row.app} of ${row.image}` : id;
    for (const id of this.real.keys()) if (id.startsWith('Pod/')) this.twinOf(id);
    const realIds = new Map([...this.twins].map(([id, uid]) => [uid, id]));
    const real = new Map([...this.real].map(([id, row]) => [nameOf(id, row), row]));
    const found: string[] = [];
    for (const object of COMPARED.flatMap((kind) => this.user.view.list<any>(kind))) {
      const ours = comparedFields(object);
      const { uid, name } = object.metadata;
      const id =
        object.kind === 'Pod' ? (realIds.get(uid) ?? `our pod ${name}`) : nameOf(`${object.kind}/${name}`, ours);
      const theirs = real.get(id);
      real.delete(id);
      if (!theirs) found.push(`${id} is only in the model`);
      for (const field of theirs ? Object.keys(ours) : [])
        if (!isDeepStrictEqual(ours[field], theirs![field]))
          found.push(`${id} has ${field} ${theirs![field]}, but ${ours[field]} in the model`);
    }
    return [...found, ...[...real.keys()].map((id) => `${id} is not in the model`)];
  }
}

/** Compares every object after every round. Gives the differences of the first round that has any. */
export function checkLockstep(recording: Recording, tally: Tally = {}): string[] {
  const lockstep = new Lockstep(recording);
  for (const [number, round] of recording.rounds.entries()) {
    const differences = lockstep.play(round);
    const counted = [
      'rounds',
      ...('evict' in round.action ? [round.action.refusal ? 'evictions refused' : 'evictions granted'] : []),
    ];
    for (const what of counted) tally[what] = (tally[what] ?? 0) + 1;
    if (differences.length > 0) return differences.map((text) => `run ${recording.seed}, round ${number}: ${text}`);
  }
  return [];
}

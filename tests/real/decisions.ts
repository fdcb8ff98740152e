import { Pods, ReplicaSets } from '../../src/api/kinds/workloads';
import { Snapshot } from '../../src/api/view';
import { candidatesOf, compareForDeletion } from '../../src/controllers/kubernetes/replicaset/delete-order';
import { predict } from '../../src/controllers/kubernetes/scheduler/predict';
import { objectsOf, type Rows } from './objects';
import { applyChange, PREEMPTED, shrunkPods, type Recording, type Round } from './recording';

/**
 * A real controller decides from its cache, which was as the server at some moment between the last action and the
 * write. So a decision agrees if the model takes it at one of those moments, the latest being tried first.
 */
class Moments {
  /** Before each change, and after the last. */
  readonly states: Rows[];
  private readonly bindings: { id: string; node: string; turn: number }[];

  constructor(
    readonly round: Round,
    before: Rows,
  ) {
    this.states = [before];
    for (const change of round.changes) {
      this.states.push(new Map(this.states.at(-1)));
      applyChange(this.states.at(-1)!, change);
    }
    this.bindings = round.changes.flatMap(([id, fields]) =>
      fields?.node ? [{ id, node: fields.node, turn: round.attempts.lastIndexOf(id) }] : [],
    );
  }

  *upTo(index: number, pod: string) {
    for (let at = index; at >= 0 && this.states[at].get(pod)?.uid === this.states[index].get(pod)?.uid; at--)
      yield this.states[at];
  }

  /** The scheduler counts a pod on its Node from the moment it chose that Node, which its log puts in order. */
  *forScheduler(index: number, pod: string, turns: number[]) {
    for (const state of this.upTo(index, pod)) {
      for (const turn of turns) {
        const earlier = this.bindings.filter((binding) => binding.turn < turn);
        const later = this.bindings.filter((binding) => binding.turn > turn);
        if (earlier.some(({ id }) => !state.has(id) && this.states[index].has(id))) continue;
        if (later.some(({ id }) => state.get(id)?.node && !this.states[0].get(id)?.node)) continue;
        const rows = new Map(state);
        for (const { id, node } of earlier) if (rows.has(id) && !rows.get(id)!.node) applyChange(rows, [id, { node }]);
        yield rows;
      }
    }
  }

  turnsOf(pod: string) {
    return this.round.attempts.flatMap((id, turn) => (id === pod ? [turn] : [])).reverse();
  }
}

/** When a ReplicaSet may have read the clock, from the start of the round. */
const DECISION_DELAYS_MS = [20, 60, 150, 400, 1000];

function outrankedBy(objects: any[], id: string, leaving: string[], nowMs: number) {
  const view = new Snapshot().view('');
  for (const kind of [Pods, ReplicaSets])
    for (const object of objects) if (object.kind === kind.kind) view.table(kind).put(object);
  const pod = objects.find(({ kind, metadata }) => `${kind}/${metadata.name}` === id);
  const set = view.get(ReplicaSets, 'default', pod.metadata.ownerReferences?.[0].name);
  const candidates = set ? candidatesOf(view, set, { ageMs: (timestamp) => nowMs - Date.parse(timestamp!) }) : [];
  const own = candidates.find((one) => one.pod === pod);
  if (!own) return ['no candidate'];
  // Upstream's order has cycles, and a sort may break one anywhere.
  const noEarlier = new Set([own]);
  for (const one of noEarlier)
    for (const other of candidates) if (compareForDeletion(one, other) <= 0) noEarlier.add(other);
  return candidates
    .filter((kept) => !leaving.includes(`Pod/${kept.pod.metadata.name}`) && !noEarlier.has(kept))
    .map((kept) => kept.pod.metadata.name);
}

/** The order of a Node's pods that started in the same second is chance. Gives it with the real victims last, and first. */
function withTiesBroken(rows: Rows, { changes }: Round) {
  const victims = changes.flatMap(([id, fields]) => (fields?.disruption === PREEMPTED ? [id] : []));
  const hosts = victims.map((id) => rows.get(id)?.node);
  return [true, false].map((last) => {
    const broken = new Map(rows);
    for (const [id, { node, startedAt }] of rows)
      if (startedAt && hosts.includes(node) && victims.includes(id) === last)
        applyChange(broken, [id, { startedAt: startedAt + 0.5 }]);
    return broken;
  });
}

export type Tally = Record<string, number>;

/** Puts each real placement, refusal to place, preemption and scale-down to the model. Gives those that it would not make. */
export function checkDecisions(recording: Recording, tally: Tally = {}): string[] {
  const disagreements: string[] = [];
  const build = objectsOf(recording);
  const predictFor = (id: string, rows: Rows) => predict(build([[id, rows.get(id)!]])[0], build(rows));
  const add = (what: string) => (tally[what] = (tally[what] ?? 0) + 1);
  let before: Rows = new Map();
  for (const [number, round] of recording.rounds.entries()) {
    // Only the last state of a workload is recorded, but the scheduler knew a new StatefulSet before its pods.
    for (const { kind, metadata } of 'create' in round.action ? round.action.create : [])
      if (kind === 'StatefulSet') before.set(`${kind}/${metadata.name}`, {});
    const moments = new Moments(round, before);
    const after = moments.states.at(-1)!;
    const leaving = shrunkPods(round, before);
    /** `objection` gives what the model would have done instead, or nothing if it agrees. */
    const judge = (what: string, real: string, views: Iterable<Rows>, objection: (rows: Rows) => unknown) => {
      let first: unknown;
      add(what);
      for (const rows of views) {
        const objected = objection(rows);
        if (!objected) return void (first && add(`${what} from a lagging cache`));
        first ??= objected;
      }
      disagreements.push(`run ${recording.seed}, round ${number}: ${real}, but the model has ${JSON.stringify(first)}`);
    };
    for (const [index, [id, fields]] of round.changes.entries()) {
      const turns = moments.turnsOf(id);
      const row = moments.states[index + 1].get(id);
      if (fields?.node) {
        judge(
          'placements',
          `${id} went to ${fields.node}`,
          moments.forScheduler(index, id, turns.slice(0, 1)),
          (rows) => {
            const prediction = predictFor(id, rows);
            if (!prediction.best.includes(fields.node)) return prediction;
            if (prediction.best.length < Object.keys(prediction.scores).length) add('placements that scores decided');
          },
        );
      } else if (fields?.unschedulable || fields?.nominated) {
        judge(
          'refusals to place',
          `${id} was told "${row!.unschedulable}"`,
          moments.forScheduler(index, id, turns),
          (rows) => {
            const prediction = predictFor(id, rows);
            const { message, preemptions } = prediction;
            const agrees =
              preemptions.length > 0
                ? preemptions.some(({ node }) => node === row!.nominated)
                : message === row!.unschedulable;
            return !agrees && prediction;
          },
        );
      }
      if (fields?.disruption === PREEMPTED) {
        const pending = [...new Set(round.attempts)].filter((one) => moments.states[index].has(one));
        const views = pending
          .flatMap((one) => [...moments.forScheduler(index, one, moments.turnsOf(one))])
          .flatMap((rows) => withTiesBroken(rows, round));
        const went = (name: string) => after.get(`Pod/${name}`)?.terminating ?? !after.has(`Pod/${name}`);
        judge('preemptions', `${id} was preempted`, views, (rows) => {
          const options = pending
            .filter((one) => rows.has(one) && !rows.get(one)!.node)
            .flatMap((one) => predictFor(one, rows).preemptions);
          return !options.some(({ victims }) => victims.includes(id.split('/')[1]) && victims.every(went)) && options;
        });
      }
      if (leaving.includes(id) && (!fields || fields.terminating) && !moments.states[index].get(id)!.terminating) {
        judge('pods removed by a ReplicaSet', `${id} was scaled away`, moments.upTo(index, id), (rows) => {
          const ahead = (delayMs: number) => outrankedBy(build(rows), id, leaving, round.startMs + delayMs);
          return (
            DECISION_DELAYS_MS.every((delayMs) => ahead(delayMs).length > 0) && { first: ahead(DECISION_DELAYS_MS[0]) }
          );
        });
      }
    }
    before = after;
  }
  return disagreements;
}

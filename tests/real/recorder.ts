import { isDeepStrictEqual } from 'node:util';
import { setTimeout as sleep } from 'node:timers/promises';
import { conditionOf, isTrue } from '../../src/api/conditions';
import { sum } from '../../src/engine/order';
import type { ControlPlane } from './control-plane';
import { Heartbeats } from './heartbeats';
import {
  comparedFields,
  concernsNodeHealth,
  idOf,
  inputFields,
  type Action,
  type Change,
  type Recording,
  type Row,
} from './recording';
import { startedStatus } from './stand-in-kubelet';

const PATHS = {
  Node: ['/api/v1', 'nodes'],
  Deployment: ['/apis/apps/v1', 'deployments'],
  StatefulSet: ['/apis/apps/v1', 'statefulsets'],
  DaemonSet: ['/apis/apps/v1', 'daemonsets'],
  ReplicaSet: ['/apis/apps/v1', 'replicasets'],
  PodDisruptionBudget: ['/apis/policy/v1', 'poddisruptionbudgets'],
  Pod: ['/api/v1', 'pods'],
};

/** For how many requests, 10 ms apart, nothing may happen before a round is over. Taints for a Node's readiness come from two timed loops. */
const QUIET_TRIPS = 12;
const NODE_QUIET_TRIPS = 40;

function isUnknown(node: any) {
  return conditionOf(node?.status.conditions, 'Ready')?.status === 'Unknown';
}

/** Carries out actions on the real cluster, and records what follows each. */
export class Recorder {
  /** The real objects, by id. */
  readonly objects = new Map<string, any>();
  recording!: Recording;
  /** Whether the stand-in kubelets renew Leases, so that one can fall silent. */
  beating = false;
  private rows = new Map<string, Row>();
  private events: { type: string; object: any }[] = [];
  private attempts: string[] = [];
  private silentTrips = 0;

  private readonly heartbeats: Heartbeats;

  constructor(private readonly plane: ControlPlane) {
    this.heartbeats = new Heartbeats(plane);
  }

  /** Whether a Node was lost against the plan, because this machine was too busy to send its heartbeats. */
  get spoilt() {
    return this.heartbeats.missed;
  }

  stop() {
    this.heartbeats.clear();
  }

  async listen() {
    this.plane.onAttempt = (pod) => {
      this.attempts.push(`Pod/${pod}`);
      this.silentTrips = 0;
    };
    for (const [prefix, plural] of Object.values(PATHS)) {
      await this.plane.watch(`${prefix}/${plural}`, (type, object) => {
        const before = this.objects.get(idOf(object));
        if (type === 'DELETED') this.objects.delete(idOf(object));
        else this.objects.set(idOf(object), object);
        if (object.kind === 'Node' && isUnknown(object) && !isUnknown(before))
          this.heartbeats.noteLost(object.metadata.name);
        this.events.push({ type, object });
        this.silentTrips = 0;
      });
    }
  }

  all(kind: string) {
    return [...this.objects.values()].filter((object) => object.kind === kind);
  }

  /** Empties the cluster, owners first, and starts a recording in a namespace of its own. */
  async begin(seed: number) {
    while (this.objects.size > 0) {
      for (const kind of Object.keys(PATHS).filter((one) => this.all(one).length > 0))
        await this.plane.must('DELETE', this.pathOf(kind), { gracePeriodSeconds: 0 });
      await this.quiet(QUIET_TRIPS);
    }
    this.heartbeats.clear();
    const { gitVersion } = await this.plane.must('GET', '/version');
    await this.plane.send('POST', '/api/v1/namespaces', { metadata: { name: `run-${seed}` } });
    this.recording = { seed, version: gitVersion, specs: [], rounds: [] };
    [this.rows, this.events, this.attempts] = [new Map(), [], []];
  }

  async act(action: Action) {
    const startMs = Date.now();
    await this.perform(action);
    if (!('refusal' in action))
      await this.quiet(concernsNodeHealth(action) ? NODE_QUIET_TRIPS : QUIET_TRIPS, () => this.unfinished());
    this.recording.rounds.push({ action, startMs, changes: this.takeChanges(), attempts: this.attempts.splice(0) });
  }

  private pathOf(id: string, seed = this.recording.seed) {
    const [kind, name] = id.split('/');
    const [prefix, plural] = PATHS[kind];
    const place = kind === 'Node' ? prefix : `${prefix}/namespaces/run-${seed}`;
    return [place, plural, name].filter(Boolean).join('/');
  }

  async perform(action: Action, seed = this.recording.seed) {
    const { plane } = this;
    const pathOf = (id: string) => this.pathOf(id, seed);
    if ('create' in action) {
      for (const object of action.create) {
        if (object.kind === 'Node' && this.beating) await this.heartbeats.begin(object.metadata.name);
        await plane.must('POST', pathOf(object.kind), object);
      }
    } else if ('silence' in action) {
      this.heartbeats.end(action.silence.split('/')[1]);
      await plane.until(() => isUnknown(this.objects.get(action.silence)));
    } else if ('patch' in action) await plane.must('PATCH', pathOf(action.patch), action.with);
    else if ('conditions' in action) {
      if (this.beating) await this.heartbeats.begin(action.conditions.split('/')[1]);
      const conditions = Object.entries(action.are).map(([type, status]) => ({ type, status }));
      await plane.must(
        'PATCH',
        `${pathOf(action.conditions)}/status`,
        { status: { conditions } },
        'strategic-merge-patch',
      );
    } else if ('evict' in action) {
      const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: action.evict.split('/')[1] } };
      const { status, message, details } = await plane.send('POST', `${pathOf(action.evict)}/eviction`, eviction);
      if (status === 'Failure') action.refusal = `${message} ${details?.causes?.[0].message}`;
    } else if ('start' in action) {
      for (const [id, start] of Object.entries(action.start))
        await plane.send('PATCH', `${pathOf(id)}/status`, { status: startedStatus(start) }, 'strategic-merge-patch');
    } else if ('remove' in action) {
      for (const id of action.remove) await plane.send('DELETE', pathOf(id), { gracePeriodSeconds: 0 });
    } else await sleep(action.waitMs);
  }

  /** Counts round trips and not time, since a busy machine may hold up the whole control plane for a while. */
  private async quiet(trips: number, unfinished: () => string | undefined = () => undefined) {
    this.silentTrips = 0;
    await this.plane.until(
      async () => (await this.plane.must('GET', '/version'), ++this.silentTrips >= trips && !unfinished()),
      () => `The cluster did not come to rest: ${unfinished()}`,
    );
  }

  /** An object that some controller has plainly still to deal with. */
  private unfinished() {
    const pods = this.all('Pod');
    const lags = ({ kind, metadata, spec, status }: any) => {
      if (kind === 'Pod')
        return (
          !metadata.deletionTimestamp &&
          (isTrue(status.conditions, 'DisruptionTarget') || (!spec.nodeName && !status.conditions))
        );
      if (kind === 'Node') {
        const tainted = spec.taints?.some(
          ({ key, effect }) => /not-ready|unreachable/.test(key) && effect === 'NoSchedule',
        );
        return !!tainted === isTrue(status.conditions, 'Ready');
      }
      if (status.observedGeneration !== metadata.generation) return true;
      if (kind === 'Deployment') {
        const sets = this.all('ReplicaSet').filter((set) => set.metadata.ownerReferences[0].uid === metadata.uid);
        return ['replicas', 'readyReplicas'].some(
          (field) => (status[field] ?? 0) !== sum(sets, (set) => set.status[field] ?? 0),
        );
      }
      if (kind !== 'ReplicaSet') return false;
      const own = pods.filter(
        (pod) => pod.metadata.ownerReferences?.[0]?.uid === metadata.uid && !pod.metadata.deletionTimestamp,
      );
      const ready = own.filter((pod) => isTrue(pod.status.conditions, 'Ready'));
      return (
        own.length !== spec.replicas || own.length !== status.replicas || ready.length !== (status.readyReplicas ?? 0)
      );
    };
    return [...this.objects.values()].filter(lags).map(idOf)[0];
  }

  private takeChanges() {
    const events = this.events
      .splice(0)
      .sort((a, b) => a.object.metadata.resourceVersion - b.object.metadata.resourceVersion);
    // No decision that is replayed reads a workload, so only its last state counts.
    const matters = ({ object }, index: number) =>
      !object.apiVersion.startsWith('apps/') ||
      events.findLastIndex((other) => idOf(other.object) === idOf(object)) === index;
    return events.filter(matters).flatMap(({ type, object }): Change[] => {
      const id = idOf(object);
      const before = this.rows.get(id) ?? {};
      if (type === 'DELETED') return (this.rows.delete(id), [[id, null]]);
      const row = { ...comparedFields(object), ...inputFields(object, this.recording.specs) };
      const changed = Object.keys(row).filter((field) => !isDeepStrictEqual(row[field], before[field]));
      this.rows.set(id, row);
      return changed.length > 0 ? [[id, Object.fromEntries(changed.map((field) => [field, row[field] ?? null]))]] : [];
    });
  }
}

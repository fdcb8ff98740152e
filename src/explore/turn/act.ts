import type { Key } from '../../api/key';
import type { ReconcileRecord, Write } from '../../api/object';
import { written, type Cause } from '../../cluster/why/chain';
import type { Visit } from '../../engine/trace';
import type { Run } from '../../scenario/simulate';
import { Alignment, sameWrite } from './divergence';

/** Where a switch made a run go otherwise than a run in which it is flipped. */
export interface Act {
  atMs: number;
  name: string;
  place: 'reconcile' | 'admission' | 'outside';
  key?: Key;
  reconcile?: ReconcileRecord;
  stage?: string;
  /** What this run did there, and what the other did. */
  did?: Cause;
  instead?: Cause;
  /** The user's command that was admitted, or refused. */
  command?: string;
  /** How well it accounts for the trouble. */
  weight: number;
}

/** Where to look. */
export interface Scope {
  /** By then the scenario had set its stage. */
  sinceMs: number;
  untilMs: number;
  /** The reconciles on the way to the trouble, the latest first. */
  favoured: ReconcileRecord[];
  /** The affected object and its relatives. */
  kin: ReadonlySet<Key>;
}

/** What counts towards an act's weight. */
const WEIGHT = { staged: 8, decides: 4, ofKin: 2, shows: 1 };
const MOST_WEIGHT = 15;

function lastRead(path: Visit[], name: string): Visit | undefined {
  return path.findLast(({ switches }) => switches && name in switches);
}

/** Finds where switches act, in a run with a trouble and one without. */
export class Acts {
  private readonly ours: Alignment;
  private readonly theirs: Alignment;
  private readonly reconciles: ReconcileRecord[];

  constructor(
    private readonly run: Run,
    private readonly cured: Run,
    private readonly scope: Scope,
  ) {
    this.ours = new Alignment(run.trace, cured.trace);
    this.theirs = new Alignment(cured.trace, run.trace);
    this.reconciles = run.trace.reconciles
      .filter(({ startMs }) => startMs <= scope.untilMs)
      .sort((a, b) => a.startMs - b.startMs);
  }

  /** Of several switches that are all needed, the one that is read nearest to what it changes. */
  of(names: string[]): Act | undefined {
    const nearness = ({ did, instead, atMs }: Act): number => Math.abs(((did ?? instead)?.atMs ?? atMs) - atMs);
    return names
      .map((name) => this.witnessed(name) ?? this.inferred(name))
      .sort((a, b) => b.weight - a.weight || nearness(a) - nearness(b) || b.atMs - a.atMs)[0];
  }

  /** A request or a reconcile that read the switch, and went otherwise from there. Of the weightiest, the first. */
  witnessed(name: string): Act | undefined {
    let best = this.inAdmission(name);
    for (const reconcile of new Set([...this.scope.favoured, ...this.reconciles])) {
      if (best?.weight === MOST_WEIGHT) break;
      const act = this.inReconcile(name, reconcile);
      if (act && act.weight > (best?.weight ?? -1)) best = act;
    }
    return best;
  }

  private inReconcile(name: string, reconcile: ReconcileRecord): Act | undefined {
    const divergence = lastRead(reconcile.path, name) && this.ours.divergenceOf(reconcile);
    if (!divergence) return undefined;
    const { counterpart, at } = divergence;
    // Another switch, or an earlier turn, may have made it differ before it came to this one.
    const read = lastRead(reconcile.path.slice(0, at + 1), name);
    if (!read) return undefined;
    const [did, instead] = [
      this.ours.onlyIn(reconcile, counterpart),
      counterpart && this.theirs.onlyIn(counterpart, reconcile),
    ];
    const { sinceMs, kin, favoured } = this.scope;
    const notes = [did, instead].flatMap((one) => one?.note ?? []);
    const subjects = [reconcile.key, ...notes.flatMap(({ about = [] }) => about)];
    const weight =
      WEIGHT.staged * Number(reconcile.startMs >= sinceMs && !!(did ?? instead)) +
      WEIGHT.decides * Number(!!(did?.decides || instead?.decides)) +
      WEIGHT.ofKin * Number(favoured.includes(reconcile) || subjects.some((key) => kin.has(key))) +
      WEIGHT.shows * Number(!!(did ?? instead));
    return {
      name,
      stage: read.state,
      atMs: read.atMs,
      place: 'reconcile',
      key: reconcile.key,
      reconcile,
      did,
      instead,
      weight,
    };
  }

  private inAdmission(name: string): Act | undefined {
    for (const { name: read, atMs, key, actor, command } of this.run.trace.admissionReads) {
      if (read !== name || atMs < 0 || atMs > this.scope.untilMs) continue;
      const [ours, theirs] = [this.run, this.cured].map(({ trace }) =>
        trace.writes.find((write) => write.atMs === atMs && write.key === key && write.actor === actor),
      );
      if (ours ? sameWrite(ours, theirs) : !theirs) continue;
      const [did, instead] = [ours && written(ours), theirs && written(theirs)];
      return { name, atMs, place: 'admission', key, did, instead, command, weight: MOST_WEIGHT };
    }
    return undefined;
  }

  /** The switch was read for later use, or where nothing records it. It acts where the writes of the runs first differ. */
  private inferred(name: string): Act {
    const { reconciles, scope } = this;
    const [ours, theirs] = this.firstOddWrites();
    const atMs = Math.min(ours?.atMs ?? Infinity, theirs?.atMs ?? Infinity, scope.untilMs);
    const [did, instead] = [ours, theirs].map((write) => (write?.atMs === atMs ? written(write) : undefined));
    const found = { name, atMs, did, instead, weight: 0 };
    const reader = reconciles.findLast(({ path, startMs }) => startMs <= atMs && lastRead(path, name));
    const read = reader && lastRead(reader.path, name);
    if (read) return { ...found, place: 'reconcile', key: reader.key, reconcile: reader, stage: read.state };
    const { reconcile, write } = instead ?? did ?? {};
    const admitted = this.run.trace.admissionReads.findLast((one) => one.name === name && one.atMs <= atMs);
    if (admitted || write?.actor === 'user')
      return { ...found, place: 'admission', key: admitted?.key ?? write?.key, command: write?.command };
    // The other run's controller was woken where this one's slept on, so its last reconcile is the one to show.
    const own = reconciles.findLast(
      ({ chart, key, startMs }) => chart === reconcile?.chart && key === reconcile.key && startMs <= atMs,
    );
    return { ...found, place: 'outside', key: write?.key, reconcile: own, stage: own?.path[0]?.state };
  }

  private firstOddWrites(): (Write | undefined)[] {
    const [ours = [], theirs = []] = [this.run, this.cured].map(({ trace }) => trace.writes.slice(trace.firstWrite));
    const index = ours.findIndex((write, at) => write.atMs !== theirs[at]?.atMs || !sameWrite(write, theirs[at]));
    return [ours, theirs].map((writes) => writes[index < 0 ? ours.length : index]);
  }
}

import type { ReconcileRecord, Write } from '../../api/object';
import { SECOND } from '../../engine/duration';
import type { Note } from '../../engine/rule';
import type { StepResult } from '../../scenario/simulate';
import { afterWrite, compareMoments, type Moment } from '../session/moment';
import { isDaemonRoutine } from '../stage/model/folded';
import type { RunContext } from '../worker/context';
import type { NarratedEvent, NarratedKeyframe } from './keyframe';
import { BURST_GAP_MS, burstsOf, decisionOf, openingOf, startOf } from './landmarks';
import { adjustRests } from './rests';
import { weigh } from './weigh';

const REST_MS = { act: 2000, change: 1100, count: 120, wait: 1600, finding: 4000, verdict: 1800, step: 600 };
/** A shorter wait is not worth a sentence. */
const LONG_WAIT_MS = 10 * SECOND;
/** More writes of one sort in one burst are told as one. */
const MOST_ALIKE = 3;
/** Of a burst's writes of one sort, playback rests on at most this many: the eye follows no more. */
const MOST_RESTS = 60;
/** A run of very many bursts is played too fast for even those, and shares out this many among its bursts. */
const RESTS_TO_SHARE = 30_000;

export function findKeyframes(context: RunContext): NarratedKeyframe[] {
  const { run } = context;
  const { trace } = run;
  const bursts = burstsOf(trace.writes.slice(trace.firstWrite));
  const mostRests = Math.max(MOST_ALIKE, Math.min(MOST_RESTS, RESTS_TO_SHARE / bursts.length));
  const keyframes = merged([
    narrated({ atMs: 0, writeCount: trace.firstWrite }, 0),
    ...bursts.flatMap((burst) => burstKeyframes(context, burst, mostRests)),
    ...waitKeyframes(context, bursts),
    ...run.steps.flatMap((step) => stepKeyframes(context, step)),
    ...run.actions.map((step) => narrated(startOf(context, step), REST_MS.count, { type: 'action', step })),
    ...trace.findings.map((finding) =>
      narrated(context.momentAt(finding.atMs), REST_MS.finding, { type: 'finding', finding }),
    ),
    narrated(openingOf(context), 0),
    narrated(context.momentAt(run.endMs), 0),
  ]);
  adjustRests(context, keyframes, openingOf(context));
  return keyframes;
}

function narrated({ atMs, writeCount }: Moment, restMs: number, ...events: NarratedEvent[]): NarratedKeyframe {
  return { atMs, writeCount, weight: 'major', restMs, events };
}

function quiet({ atMs, writeCount }: Moment, restMs: number): NarratedKeyframe {
  return { atMs, writeCount, weight: 'minor', restMs, events: [] };
}

/** The last write is always a keyframe, so that the idle time after it shows the true state. */
function burstKeyframes({ run }: RunContext, burst: readonly Write[], mostRests: number): NarratedKeyframe[] {
  const sorts = new Map<string, { writes: Write[]; weight: 'act' | 'change' | 'count' }>();
  for (const write of burst) {
    const { weight, sort } = weigh(run.world.model, write) ?? {};
    if (!weight || !sort) continue;
    if (!sorts.has(sort)) sorts.set(sort, { writes: [], weight });
    sorts.get(sort)?.writes.push(write);
  }
  const keyframes = [...sorts.values()].flatMap(({ writes, weight }): NarratedKeyframe[] => {
    const together = writes.length > MOST_ALIKE || writes[0]?.kind === 'pods';
    const stride = Math.ceil(writes.length / mostRests);
    const rested = writes.filter((_, index) => (writes.length - 1 - index) % stride === 0);
    return rested.map((write, index): NarratedKeyframe => {
      if (weight === 'count' || (together && index < rested.length - 1))
        return quiet(afterWrite(write), Math.min(REST_MS.count, REST_MS.act / rested.length));
      return narrated(afterWrite(write), REST_MS[weight], { type: 'write', write, alike: together ? writes : [write] });
    });
  });
  return [...keyframes, quiet(afterWrite(burst.at(-1) as Write), 0)];
}

/** Before a long idle stretch, one of the waits that began in the burst: the least often told, and then the latest. */
function waitKeyframes({ run }: RunContext, bursts: readonly Write[][]): NarratedKeyframe[] {
  const routine = new Set(
    run.trace.writes.filter((write) => write.verb === 'create' && isDaemonRoutine(write)).map(({ key }) => key),
  );
  const waits = waitsIn(run.trace.reconciles).filter(
    ({ note }) => !note?.about?.length || !note.about.every((key) => routine.has(key)),
  );
  const timesTold = new Map<string, number>();
  const times = ({ note }: { note: Note }): number => timesTold.get(note.rule.id) ?? 0;
  let next = 0;
  let lastSaid = '';
  return bursts.flatMap((burst, index): NarratedKeyframe[] => {
    const last = burst.at(-1) as Write;
    const standing = new Map<string, Required<Wait>>();
    for (let wait = waits[next]; wait && wait.atMs <= last.atMs + BURST_GAP_MS; wait = waits[++next])
      if (!wait.note) standing.delete(laneOf(wait.reconcile));
      else if (wait.atMs >= last.atMs - BURST_GAP_MS)
        standing.set(laneOf(wait.reconcile), { ...wait, note: wait.note });
    const [chosen] = [...standing.values()].sort((a, b) => times(a) - times(b) || b.atMs - a.atMs);
    if (!chosen || (bursts[index + 1]?.[0]?.atMs ?? run.endMs) - last.atMs < LONG_WAIT_MS) return [];
    const said = chosen.note.rule.say(chosen.note.facts);
    if (said === lastSaid && !burst.some((write) => weigh(run.world.model, write)?.weight === 'act')) return [];
    lastSaid = said;
    timesTold.set(chosen.note.rule.id, times(chosen) + 1);
    const moment = { atMs: Math.max(chosen.atMs, last.atMs + 1), writeCount: last.index + 1 };
    return [narrated(moment, REST_MS.wait, { type: 'wait', ...chosen })];
  });
}

/** Without a note, a later reconcile has gone on, and so ended the wait. */
interface Wait {
  atMs: number;
  reconcile: ReconcileRecord;
  note?: Note;
}

function laneOf({ chart, key }: ReconcileRecord): string {
  return `${chart} ${key}`;
}

function waitsIn(reconciles: readonly ReconcileRecord[]): Wait[] {
  const waits: Wait[] = [];
  // By chart, since joining it to the key of each of a million reconciles takes seconds.
  const waiting = new Map<string, Set<string>>();
  for (const reconcile of reconciles) {
    const before = waits.length;
    for (const { atMs, notes } of reconcile.path)
      if (notes && atMs >= 0) for (const note of notes) if (holdsBack(note)) waits.push({ atMs, reconcile, note });
    const { chart, key } = reconcile;
    if (waits.length > before) waiting.set(chart, (waiting.get(chart) ?? new Set<string>()).add(key));
    else if (waiting.get(chart)?.delete(key)) waits.push({ atMs: reconcile.startMs, reconcile });
  }
  return waits.sort((a, b) => a.atMs - b.atMs);
}

/** A wait that something would end, as opposed to having nothing to do. */
function holdsBack({ rule, untilMs }: Note): boolean {
  return rule.effect === 'waits' && (rule.release !== undefined || untilMs !== undefined);
}

function stepKeyframes(context: RunContext, step: StepResult): NarratedKeyframe[] {
  const { say, predict } = context.scenario.steps?.[step.index] ?? {};
  const begun = narrated(startOf(context, step), REST_MS.step, { type: 'step', step });
  if (step.held === undefined) return [begun];
  const verdict = narrated(decisionOf(context, step), REST_MS.verdict, { type: 'verdict', step });
  return say || predict ? [begun, verdict] : [verdict];
}

function merged(keyframes: NarratedKeyframe[]): NarratedKeyframe[] {
  const distinct: NarratedKeyframe[] = [];
  for (const keyframe of keyframes.sort(compareMoments)) {
    const last = distinct.at(-1);
    if (!last || compareMoments(last, keyframe) !== 0) distinct.push(keyframe);
    else {
      if (keyframe.weight === 'major') last.weight = 'major';
      last.restMs = Math.max(last.restMs, keyframe.restMs);
      last.events.push(...keyframe.events);
    }
  }
  return distinct;
}

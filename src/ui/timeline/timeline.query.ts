import type { Key } from '../../api/key';
import type { Write } from '../../api/object';
import { titleOf } from '../../cluster/why/reason';
import { SECOND } from '../../engine/duration';
import { countWhile } from '../../engine/order';
import type { Machine } from '../../model/machine';
import type { Model } from '../../model/model';
import { historyOf } from '../stage/model/stager';
import type { RunContext } from '../worker/context';
import type { Lane, Lifeline, Mark, TimelineRows } from './rows';

/** More marks of one sort than this cannot be told apart on a screen, nor more times on the axis. */
const MOST_PLACES = 1500;

function phaseOf(machine: Machine): string {
  return machine.deleting ? 'Deleting' : machine.phase;
}

function lifelinesOf({ run }: RunContext, writes: readonly Write[]): Lifeline[] {
  const history = historyOf(run);
  const byUid = new Map<string, Lifeline>();
  const keysByName = new Map<string, Set<Key>>();
  for (const write of writes) {
    const { kind, key, verb } = write;
    const [machine, before] = [
      run.world.model.machine(kind, write.object),
      run.world.model.machine(kind, write.previous),
    ];
    if (!machine) continue;
    const { uid, name } = machine;
    if (verb === 'update' && before && phaseOf(before) === phaseOf(machine)) continue;
    const atMs = Math.max(0, write.atMs);
    const revision = history.machines.get(uid)?.revision;
    const lifeline = byUid.get(uid) ?? {
      key,
      name,
      hue: revision?.among.hueOf(revision.of),
      mirrored: false,
      stretches: [],
    };
    byUid.set(uid, lifeline);
    keysByName.set(name, (keysByName.get(name) ?? new Set<Key>()).add(key));
    const last = lifeline.stretches.at(-1);
    if (last) last.toMs = atMs;
    if (write.atMs < 0) lifeline.stretches.pop();
    if (verb !== 'delete') lifeline.stretches.push({ phase: phaseOf(machine), fromMs: atMs, toMs: run.endMs });
  }
  const lifelines = [...byUid.values()];
  for (const lifeline of lifelines) lifeline.mirrored = (keysByName.get(lifeline.name)?.size ?? 0) > 1;
  return lifelines;
}

function lanesOf(model: Model, writes: readonly Write[]): Lane[] {
  const lanes = new Map<string, Lane>();
  for (const write of writes) {
    const { actor, note, object } = write;
    if (object.kind === 'Event' && actor !== 'user') continue;
    const lane = lanes.get(actor) ?? {
      actor,
      title: titleOf(model, actor),
      chart: model.controllerNamed(actor)?.chart.id,
      writes: 0,
      marks: [],
    };
    lanes.set(actor, lane);
    lane.writes++;
    lane.marks.push({
      atMs: write.atMs,
      writeCount: write.index + 1,
      acts: actor === 'user' || note?.rule.effect === 'acts',
    });
  }
  return [...lanes.values()];
}

/** Keeps the first mark of each sort between two of the axis's times. */
function thinned(marks: Mark[], times: readonly number[]): Mark[] {
  if (marks.length <= MOST_PLACES) return marks;
  const nextMs = [-Infinity, -Infinity];
  return marks.filter(({ atMs, acts }) => {
    if (atMs < (nextMs[Number(acts)] as number)) return false;
    nextMs[Number(acts)] = times[countWhile(times, (time) => time <= atMs)] ?? Infinity;
    return true;
  });
}

/** Every so many of a crowded run's times, and both ends of every pause. */
function landmarks(times: Iterable<number>): number[] {
  const all = [...times].sort((a, b) => a - b);
  const stride = Math.ceil(all.length / MOST_PLACES);
  const borders = (atMs: number, index: number): boolean =>
    (all[index + 1] ?? Infinity) - atMs >= SECOND || atMs - (all[index - 1] ?? -Infinity) >= SECOND;
  return all.filter((atMs, index) => index % stride === 0 || borders(atMs, index));
}

export function timelineRows(context: RunContext): TimelineRows {
  const { endMs, trace } = context.run;
  const writes = trace.writes.slice(0, context.replay.countAt(endMs));
  const all = lifelinesOf(context, writes);
  const lifelines = all.filter(({ stretches }) => stretches.some(({ fromMs, toMs }) => fromMs > 0 || toMs < endMs));
  const lanes = lanesOf(context.run.world.model, writes.slice(trace.firstWrite));
  const changes = new Set([
    0,
    endMs,
    ...trace.findings.map(({ atMs }) => atMs),
    ...lifelines.flatMap(({ stretches }) => stretches.flatMap(({ fromMs, toMs }): number[] => [fromMs, toMs])),
    ...lanes.flatMap(({ marks }) => marks.filter(({ acts }) => acts).map(({ atMs }) => atMs)),
  ]);
  const times = landmarks(changes);
  for (const lane of lanes) lane.marks = thinned(lane.marks, times);
  return { lifelines, untouched: all.length - lifelines.length, lanes, times };
}

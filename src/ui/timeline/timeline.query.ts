import type { Key } from '../../api/key';
import { isDeleting, type KubeObject } from '../../api/object';
import { titleOf } from '../../cluster/why/reason';
import { CONTROLLERS } from '../../controllers/registry';
import { afterWrite } from '../session/moment';
import { History } from '../stage/model/history';
import type { RunContext } from '../worker/context';
import type { Lane, Lifeline, TimelineRows } from './rows';

function phaseOf(machine: KubeObject): string {
  return isDeleting(machine) ? 'Deleting' : ((machine.status as { phase?: string } | undefined)?.phase ?? '');
}

function lifelinesOf({ run }: RunContext): Lifeline[] {
  const history = new History(run.trace);
  history.catchUp();
  const byUid = new Map<string, Lifeline>();
  const keysByName = new Map<string, Set<Key>>();
  for (const write of run.trace.writes) {
    const { object, key, verb } = write;
    if (object.kind !== 'Machine') continue;
    const { uid, name } = object.metadata;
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
    if (verb !== 'delete' && last?.phase === phaseOf(object)) continue;
    if (last) last.toMs = atMs;
    if (write.atMs < 0) lifeline.stretches.pop();
    if (verb !== 'delete') lifeline.stretches.push({ phase: phaseOf(object), fromMs: atMs, toMs: run.endMs });
  }
  const lifelines = [...byUid.values()];
  for (const lifeline of lifelines) lifeline.mirrored = (keysByName.get(lifeline.name)?.size ?? 0) > 1;
  return lifelines;
}

function lanesOf({ run: { trace } }: RunContext): Lane[] {
  const lanes = new Map<string, Lane>();
  for (const write of trace.writes.slice(trace.firstWrite)) {
    const { actor, note, object } = write;
    if (object.kind === 'Event' && actor !== 'user') continue;
    const lane = lanes.get(actor) ?? {
      actor,
      title: titleOf(actor),
      chart: CONTROLLERS.find(({ name }): boolean => name === actor)?.chart.id,
      marks: [],
    };
    lanes.set(actor, lane);
    lane.marks.push({ ...afterWrite(write), acts: actor === 'user' || note?.rule.effect === 'acts' });
  }
  return [...lanes.values()];
}

export function timelineRows(context: RunContext): TimelineRows {
  const { endMs, trace } = context.run;
  const all = lifelinesOf(context);
  const lifelines = all.filter(({ stretches }): boolean =>
    stretches.some(({ fromMs, toMs }) => fromMs > 0 || toMs < endMs),
  );
  const lanes = lanesOf(context);
  const times = new Set([
    0,
    endMs,
    ...trace.findings.map(({ atMs }): number => atMs),
    ...lifelines.flatMap(({ stretches }): number[] =>
      stretches.flatMap(({ fromMs, toMs }): number[] => [fromMs, toMs]),
    ),
    ...lanes.flatMap(({ marks }): number[] =>
      marks.filter(({ acts }): boolean => acts).map(({ atMs }): number => atMs),
    ),
  ]);
  return { lifelines, untouched: all.length - lifelines.length, lanes, times: [...times] };
}

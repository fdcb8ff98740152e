import type { Key } from '../../api/key';
import type { ReconcileRecord, Write } from '../../api/object';
import { decided, written, type Cause } from '../../cluster/why/chain';
import { decisionsOf, matters } from '../../cluster/why/records';
import type { Run } from '../../scenario/simulate';
import { Alignment, sameWrite, type Divergence } from './divergence';

/** Where a switch made a run go otherwise than a run in which it was flipped. */
export interface Act {
  atMs: number;
  name: string;
  place: 'reconcile' | 'admission' | 'outside';
  key?: Key;
  pass?: ReconcileRecord;
  stage?: string;
  /** What this run did there, and what the other did. */
  did?: Cause;
  instead?: Cause;
}

function readAt({ pass, at }: Divergence, names: string[]): { name: string; stage: string; atMs: number } | undefined {
  const reads = ({ switches = {} }): string | undefined => names.find((name) => name in switches);
  const visit = pass.path.slice(0, at + 1).findLast(reads);
  return visit && { name: reads(visit) ?? '', stage: visit.state, atMs: visit.atMs };
}

/** What one reconcile decided or wrote, and the other did not. */
function onlyIn(alignment: Alignment, pass?: ReconcileRecord, other?: ReconcileRecord): Cause | undefined {
  if (!pass) return undefined;
  const said = new Set((other ? decisionsOf(other) : []).map(({ note }) => note.rule.say(note.facts)));
  const own = decisionsOf(pass).filter(({ note }) => !said.has(note.rule.say(note.facts)));
  const odd = alignment
    .writesOf(pass)
    .filter((write) => !alignment.writesOf(other).some((one) => sameWrite(write, one)));
  const decision = own.find(({ note }) => matters(note)) ?? own[0];
  const write = decision ? odd.find(({ note }) => note === decision.note) : odd[0];
  return write ? written(write) : decision && decided(decision);
}

function firstOddWrite({ trace: ours }: Run, { trace: theirs }: Run): (Write | undefined)[] {
  const index = ours.writes.findIndex((write, at) => !sameWrite(write, theirs.writes[at]));
  return [ours, theirs].map(({ writes }) => writes[index < 0 ? ours.writes.length : index]);
}

/** `favoured` are the reconciles on the way to the trouble, and `sinceMs` is when the scenario had set its stage. */
export function actOf(
  [run, cured]: [Run, Run],
  names: string[],
  { sinceMs, untilMs, favoured }: { sinceMs: number; untilMs: number; favoured: ReconcileRecord[] },
): Act {
  const alignment = new Alignment(run.trace, cured.trace);
  const passes = run.trace.passes.filter(({ startMs }) => startMs <= untilMs).sort((a, b) => a.startMs - b.startMs);
  const inReconcile = (pass: ReconcileRecord): Act | undefined => {
    if (!pass.path.some(({ switches = {} }) => names.some((name) => name in switches))) return undefined;
    const divergence = alignment.divergenceOf(pass);
    const read = divergence && readAt(divergence, names);
    if (!read) return undefined;
    const { counterpart } = divergence;
    const [did, instead] = [onlyIn(alignment, pass, counterpart), onlyIn(alignment, counterpart, pass)];
    return { ...read, place: 'reconcile', key: pass.key, pass, did, instead };
  };
  for (const pass of [...favoured, ...passes.filter(({ startMs }) => startMs >= sinceMs), ...passes]) {
    const act = inReconcile(pass);
    if (act) return act;
  }
  const [ours, theirs] = firstOddWrite(run, cured);
  const atMs = Math.min(ours?.atMs ?? untilMs, theirs?.atMs ?? untilMs, untilMs);
  const admitted = run.trace.admissionReads.findLast((read) => names.includes(read.name) && read.atMs <= atMs);
  const [did, instead] = [ours, theirs].map((write) => (write?.atMs === atMs ? written(write) : undefined));
  if (admitted)
    return { atMs: admitted.atMs, name: admitted.name, place: 'admission', key: admitted.key, did, instead };
  const { pass, write } = did ?? instead ?? {};
  return {
    atMs,
    name: names[0] ?? '',
    place: 'outside',
    key: write?.key,
    pass,
    stage: pass?.path[0]?.state,
    did,
    instead,
  };
}

import type { Key } from '../api/key';
import type { ReconcileRecord, Write } from '../api/object';
import { chainTo, isDecisive, written, type Cause } from '../cluster/why/chain';
import { reasonFor, switchesOf, titleOf, type Reason, type SwitchRead } from '../cluster/why/reason';
import { Records, type When } from '../cluster/why/records';
import { variantNames } from '../scenario/resolve';
import type { Run } from '../scenario/simulate';
import { newestPosition } from '../versions/switch';
import { actOf, type Act } from './turn/act';
import { leastCure, type Cure } from './turn/cure';
import { positionIn, suspectsIn } from './turn/suspects';
import { Trials, type Side } from './turn/trials';
import { firstTrouble, isFreeOf, momentAt, objectsOf, writeBehind, type Trouble } from './turn/trouble';

export { writeBehind };

const MAX_LEAD_UP = 5;

export interface WriteRef {
  /** In `trace.writes`. The moment just after it has `index + 1` writes. */
  index: number;
  atMs: number;
  key: Key;
}

export interface ReconcileRef {
  /** In `trace.passes`. */
  index: number;
  controller: string;
  /** The controller, for a reader. */
  who: string;
  chart: string;
  key: Key;
  startMs: number;
  endMs: number;
}

export interface FaultySwitch extends SwitchRead {
  /** The position at which the trouble was shown to go away. */
  better: SwitchRead;
  /** `outside`: in what wakes a controller, or in the cloud. */
  place: 'reconcile' | 'admission' | 'outside';
  /** The other switches that must be flipped with it. */
  alongWith: SwitchRead[];
}

/** Where a run went wrong. It is plain data, so the worker can send it. */
export interface WrongTurn {
  /** The affected object. Absent only if the trouble is about no object. */
  key?: Key;
  /** What went wrong: the expectation's index in the scenario's `steps`, or else the finding's in `trace.findings`. */
  trouble: When & { step?: number; finding?: number };
  /** The moment to show: just after `write`, or else after the decision. */
  moment: When;
  /** Absent where the fault is that nothing was written. */
  write?: WriteRef;
  /** Absent where no controller took the turn, as in admission. */
  reconcile?: ReconcileRef;
  /** The state of `reconcile` in which the switch was read, or else the decision taken. */
  stage?: string;
  switch?: FaultySwitch;
  /** What was decided or written there, with the guards' values. */
  did?: Reason;
  /** What is decided there once the switch is flipped. */
  instead?: Reason;
  /** The few writes that lead there, oldest first, without `write`. */
  leadUp: WriteRef[];
}

function refTo({ index, atMs, key }: Write): WriteRef {
  return { index, atMs, key };
}

function reconcileRef({ trace, world }: Run, pass: ReconcileRecord): ReconcileRef {
  const { controller, chart, key, startMs, endMs } = pass;
  const who = titleOf(world.model, controller);
  return { index: trace.passes.indexOf(pass), controller, who, chart, key, startMs, endMs };
}

/** Towards a variant that is free of the trouble, or else towards the newest code. */
async function cureOf(trials: Trials, trouble: Trouble): Promise<Cure | undefined> {
  const { scenario, run } = trials.side;
  const passes = (other: Run): boolean => isFreeOf(other, trouble);
  for (const name of variantNames(scenario)) {
    const own = scenario.variants?.[name];
    if (name === run.plan.variant || own?.kind === 'workaround') continue;
    const rival = await trials.variant(name);
    const suspects = rival && passes(rival) ? suspectsIn(run, (which) => positionIn(rival, which), rival) : [];
    const cure = await leastCure(trials, suspects, passes);
    if (cure) return cure;
  }
  return leastCure(trials, suspectsIn(run, newestPosition), passes);
}

function faultySwitch(run: Run, { flips }: Cure, { name, place }: Act): FaultySwitch | undefined {
  const all = switchesOf(flips);
  const better = all.find((one) => one.name === name);
  const { profile, hostedProfile } = run.world.api.installation;
  const [, position] =
    [...hostedProfile.switchesRead, ...profile.switchesRead].find(([one]) => one.name === name) ?? [];
  const [own] = position === undefined ? [] : switchesOf({ [name]: position });
  return own && better && { ...own, better, place, alongWith: all.filter((one) => one !== better) };
}

/** The write that showed the trouble, or else the last change to the object. */
function symptomOf(records: Records, trouble: Trouble, key: Key | undefined): Write | undefined {
  if (trouble.finding) return writeBehind(records, trouble.finding);
  const life = records.writesTo(key ?? '', trouble.writeCount);
  return life.find(({ atMs }) => atMs === trouble.atMs) ?? life.findLast(isDecisive);
}

/**
 * The wrong turn behind a run's first broken expectation, or else its first finding. Undefined if it has neither.
 * It makes a few more runs, to find the switch. Pass `trials` to share them, and `records` if they are at hand.
 */
export async function wrongTurnOf(
  side: Side,
  { trials = new Trials(side), records }: { trials?: Trials; records?: Records } = {},
): Promise<WrongTurn | undefined> {
  const { run } = side;
  const trouble = firstTrouble(run);
  if (!trouble) return undefined;
  records ??= new Records(run.world.model);
  const [named] = objectsOf(records, trouble);
  const symptom = symptomOf(records, trouble, named);
  const chain = symptom ? chainTo(records, written(symptom)) : [];
  const cure = run.partial ? undefined : await cureOf(trials, trouble);
  const sinceMs = run.steps.find(({ index }) => !side.scenario.steps?.[index]?.setup)?.atMs ?? 0;
  const favoured = chain.flatMap(({ pass, atMs }) => (pass && atMs >= sinceMs ? pass : [])).reverse();
  const act = cure && actOf([run, cure.run], Object.keys(cure.flips), { sinceMs, untilMs: trouble.atMs, favoured });
  const did: Cause | undefined = act ? act.did : chain.at(-1);
  const pass = act ? act.pass : did?.pass;
  const atMs = Math.max(0, did?.atMs ?? act?.atMs ?? trouble.atMs);
  const write = did?.write && did.write.atMs >= 0 ? did.write : undefined;
  const head = did ?? { atMs, pass };
  const { step, finding, ...when } = trouble;
  return {
    key: named ?? act?.key,
    trouble: { ...when, step: step?.index, finding: finding && run.trace.findings.indexOf(finding) },
    moment: write ? { atMs, writeCount: write.index + 1 } : momentAt(run, atMs),
    write: write && refTo(write),
    reconcile: pass && run.trace.passes.includes(pass) ? reconcileRef(run, pass) : undefined,
    stage: act?.stage ?? pass?.path.find(({ notes }) => did?.note && notes?.includes(did.note))?.state,
    switch: cure && act && faultySwitch(run, cure, act),
    did: did && reasonFor(run.world.model, did),
    instead: cure && act?.instead && reasonFor(cure.run.world.model, act.instead),
    leadUp: chainTo(records, head)
      .flatMap((link) => (link.write && link.write !== write && link.atMs >= 0 ? refTo(link.write) : []))
      .slice(-MAX_LEAD_UP),
  };
}

import equal from 'fast-deep-equal';
import { parseKey, type Key } from '../api/key';
import type { ReconcileRecord, Write } from '../api/object';
import { chainTo, written, type Cause } from '../cluster/why/chain';
import { wayTo } from '../cluster/why/dated';
import { API_SERVER, reasonFor, switchesOf, titleOf, type Reason, type SwitchRead } from '../cluster/why/reason';
import type { Records, When } from '../cluster/why/records';
import { switchNamed } from '../controllers/all-switches';
import { resolve, variantNames } from '../scenario/resolve';
import type { Run } from '../scenario/simulate';
import { newestValue } from '../versions/switch';
import type { Act } from './turn/act';
import { affectedBy, writeBehind } from './turn/affected';
import { leastCure, type Cure } from './turn/cure';
import { Inquiry } from './turn/inquiry';
import { switchValueIn, soonestFirst, suspectsIn } from './turn/suspects';
import { Trials, type Side } from './turn/trials';
import { isFreeOf, momentAt, troublesOf, type Trouble } from './turn/trouble';

export { writeBehind };

const MAX_LEAD_UP = 5;

export interface WriteRef {
  /** In `trace.writes`. The moment just after it has `index + 1` writes. */
  index: number;
  atMs: number;
  key: Key;
}

export interface ReconcileRef {
  /** In `trace.reconciles`. */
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
  /** The value at which the trouble was shown to go away. */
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

function reconcileRef({ trace, world }: Run, reconcile: ReconcileRecord): ReconcileRef {
  const { controller, chart, key, startMs, endMs } = reconcile;
  const who = titleOf(world.model, controller);
  return { index: trace.reconciles.indexOf(reconcile), controller, who, chart, key, startMs, endMs };
}

/** Towards a variant that is free of the trouble, or else towards the newest code. */
async function cureOf(trials: Trials, inquiry: Inquiry): Promise<Cure | undefined> {
  const { scenario, run } = trials.side;
  const passes = (other: Run): boolean => isFreeOf(other, inquiry.trouble);
  for (const name of variantNames(scenario)) {
    const settings = resolve(scenario, name).settings;
    if (equal([settings.versions, settings.switches], [run.plan.settings.versions, run.plan.settings.switches]))
      continue;
    const rival = await trials.variant(name);
    const cure = rival && passes(rival) ? await leastCure(trials, inquiry.suspectsBeside(rival), passes) : undefined;
    if (cure) return cure;
  }
  // One fault can hide another, whose switch is read only once the first is mended.
  const newest = await trials.flipped(Object.fromEntries(suspectsIn(run, newestValue)));
  return leastCure(trials, soonestFirst(run, suspectsIn(run, newestValue, newest)), passes);
}

/** A switch with several values may need to move less far, and the first that is enough names the fix. */
async function leastMove(trials: Trials, trouble: Trouble, cure: Cure): Promise<Cure> {
  const [[name = '', to = false] = [], ...others] = Object.entries(cure.flips);
  const which = switchNamed(name);
  if (!which || others.length > 0) return cure;
  const values = which.values.map(({ value }) => value);
  for (const nearer of values.slice(values.indexOf(switchValueIn(trials.side.run, which)) + 1, values.indexOf(to))) {
    const flips = { [name]: nearer };
    const run = await trials.flipped(flips);
    if (run && isFreeOf(run, trouble)) return { flips, run };
  }
  return cure;
}

function faultySwitch(run: Run, { flips }: Cure, { name, place }: Act): FaultySwitch | undefined {
  const all = switchesOf(flips);
  const better = all.find((one) => one.name === name);
  const which = switchNamed(name);
  const [own] = which ? switchesOf({ [name]: switchValueIn(run, which) }) : [];
  return own && better && { ...own, better, place, alongWith: all.filter((one) => one !== better) };
}

/** What the server answered to a command that wrote nothing. */
function refusalOf({ steps, actions }: Run, { place, did, atMs, command, key }: Act): Reason | undefined {
  if (place !== 'admission' || did) return undefined;
  const step = [...steps, ...actions].find((one) => one.atMs <= atMs && atMs <= one.endMs && one.stderr);
  const text = `It refuses the request${step ? `: ${step.stderr.trim().split('\n').join(' ')}` : '.'}`;
  return { atMs, actor: 'api-server', who: API_SERVER, text, command, subject: key, comparisons: [], switches: [] };
}

/**
 * The wrong turn behind a run's first broken expectation, or else its first finding. Undefined if it has neither.
 * It makes a few more runs, to find the switch. Pass `trials` to share them, and `records` if they are at hand.
 */
export async function wrongTurnOf(
  side: Side,
  { trials = new Trials(side), records }: { trials?: Trials; records?: Records } = {},
): Promise<WrongTurn | undefined> {
  const [trouble] = troublesOf(side.run);
  if (!trouble) return undefined;
  const inquiry = new Inquiry(side, trouble, records);
  const cure = side.run.partial ? undefined : await cureOf(trials, inquiry);
  return turnOf(inquiry, cure && (await leastMove(trials, trouble, cure)));
}

/** The wrong turn behind one trouble, given the switches that end it. */
export function turnOf(inquiry: Inquiry, cure: Cure | undefined): WrongTurn {
  const { run, records, trouble } = inquiry;
  const { model } = run.world;
  const { key, guessed, symptom } = affectedBy(records, trouble, cure?.run);
  const act = cure && inquiry.actsBeside(cure.run).of(Object.keys(cure.flips));
  const cause: Cause | undefined = act ? act.did : symptom && written(symptom);
  const reconcile = act ? act.reconcile : cause?.reconcile;
  // What built the starting cluster is no part of the run.
  const [did, instead] = [cause, act?.instead].map((one) => (one && one.atMs >= 0 ? one : undefined));
  const atMs = Math.max(0, did?.atMs ?? act?.atMs ?? trouble.atMs);
  const write = did?.write;
  const actedOn = act?.key && parseKey(act.key).kind;
  const better =
    guessed && actedOn && (act.place === 'admission' || model.isGroupKind(actedOn) || model.isMachineKind(actedOn));
  const { step, finding, ...when } = trouble;
  return {
    key: better ? act.key : (key ?? act?.key),
    trouble: { ...when, step: step?.index, finding: finding && run.trace.findings.indexOf(finding) },
    moment: write ? { atMs, writeCount: write.index + 1 } : momentAt(run, atMs),
    write: write && refTo(write),
    reconcile: reconcile && reconcileRef(run, reconcile),
    stage: act?.stage ?? wayTo(reconcile, did?.note).at(-1)?.state,
    switch: cure && act && faultySwitch(run, cure, act),
    did: did ? reasonFor(model, did) : act && refusalOf(run, act),
    instead: cure && instead && reasonFor(cure.run.world.model, instead),
    leadUp: chainTo(records, did ?? { atMs, reconcile })
      .flatMap((link) => (link.write && link.write !== write && link.atMs >= 0 ? refTo(link.write) : []))
      .slice(-MAX_LEAD_UP),
  };
}

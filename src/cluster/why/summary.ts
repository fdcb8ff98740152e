import { MINUTE, SECOND } from '../../engine/duration';
import type { Hold } from './holds';
import { STUCK_MS } from './lasted';
import type { Reason } from './reason';

const MAX_SENTENCES = 3;
/** Controllers pass through their waits in less. */
const LASTING_MS = 30 * SECOND;

function sentencesIn({ text }: Reason): number {
  return text.split(/[.!?]\s+(?=\S)/).length;
}

/** As many of the reasons as there is room for, in the `order` given. */
export function fitted(byWeight: Reason[], order: Reason[] = byWeight): Reason[] {
  const picked = new Set<Reason>();
  let sentences = 0;
  for (const reason of new Set(byWeight)) {
    if (sentences + sentencesIn(reason) > MAX_SENTENCES && picked.size > 0) continue;
    picked.add(reason);
    sentences += sentencesIn(reason);
  }
  return [...new Set(order)].filter((reason) => picked.has(reason));
}

/** What a hold explains, and so on back to the object that was asked about. */
function consequencesOf({ explains }: Hold): Hold[] {
  return explains ? [explains, ...consequencesOf(explains)] : [];
}

/** A hold that can be why an object is stuck. */
interface Root {
  hold: Hold;
  /** Nothing else explains it, and it is no ordinary wait: something fails or blocks, or dated code has long waited. */
  striking: boolean;
}

/** Likeliest first. Of two that weigh the same, the further is the cause of the nearer, and the earlier of the later. */
function rootsOf(holds: Hold[], atMs: number): Root[] {
  const ageMs = ({ reason: { sinceMs = atMs } }: Hold): number => atMs - sinceMs;
  const endless = ({ reason: { untilMs } }: Hold): boolean => untilMs === undefined;
  const hard = (hold: Hold): boolean => hold.failing || hold.reason.unusual === 'blocker';
  const dated = (hold: Hold): boolean =>
    ['dated', 'contested'].includes(hold.reason.unusual ?? '') && endless(hold) && !hold.passesOn;
  const live = holds.filter((hold) => !hold.idle && (ageMs(hold) >= LASTING_MS || hard(hold) || dated(hold)));
  const explained = new Set(live.flatMap(consequencesOf).filter(({ passesOn }) => passesOn));
  // An object that waits for another which is held waits for that in all its ordinary waits.
  const held = new Set(live.flatMap(({ reason, keeps }) => (keeps ? [] : (reason.subject ?? []))));
  const waiting = live.filter(({ names, reason }) => names.some((key) => key !== reason.subject && held.has(key)));
  for (const hold of live)
    if (
      waiting.some(
        (one) => one === hold || (one.reason.subject === hold.reason.subject && hold.passesOn && !hard(hold)),
      )
    )
      explained.add(hold);
  const weight = (hold: Hold): number =>
    64 * Number(!hold.keeps) +
    32 * Number(!hold.above) +
    16 * Number(!explained.has(hold) && !hold.symptom) +
    8 * Number(hard(hold)) +
    4 * Number(endless(hold)) +
    2 * Number(dated(hold)) +
    Number(hold.reason.role !== 'turn');
  return live
    .sort(
      (a, b) =>
        weight(b) - weight(a) || b.depth - a.depth || Number(!!b.refused) - Number(!!a.refused) || ageMs(b) - ageMs(a),
    )
    .map((hold) => ({ hold, striking: (hard(hold) || dated(hold)) && !explained.has(hold) }));
}

/** It keeps the decision itself, those that stand out, what holds it back, the last turn of the chain and the command. */
function ofHistory(chain: Reason[], sequel: Reason[], holds: Hold[]): Reason[] {
  const striking = chain.filter(({ unusual }) => unusual);
  // An old release has dated switches everywhere, so one of those leads only if it took the decision itself.
  const leading = striking.filter((reason) => reason.unusual !== 'dated' || reason === chain.at(-1));
  const waits = holds.map(({ reason }) => reason);
  const own = holds.filter(({ depth }) => depth === 0).map(({ reason }) => reason);
  const turns = chain.slice(0, -1).filter(({ role }) => role === 'turn');
  return fitted(
    [
      ...chain.slice(-1),
      ...striking.toReversed(),
      ...own.slice(0, 1),
      ...turns.slice(-1),
      ...chain.slice(0, 1),
      ...own.slice(1, 2),
      ...waits.slice(0, 1),
      ...chain.toReversed().filter(({ role }) => role !== 'routine'),
      ...sequel,
    ],
    [...leading, ...chain, ...sequel, ...waits],
  );
}

/** The cause, any other that stands beside it, and what follows from them on the way back to the object. */
function ofHolds([root, ...others]: [Root, ...Root[]], holds: Hold[], history: Reason[]): Reason[] {
  const beside = others
    .filter(({ striking, hold }) => striking && !hold.keeps && hold.above === root.hold.above)
    .slice(0, 1);
  const causes = [root, ...beside].map(({ hold }) => hold.reason);
  const consequences = consequencesOf(root.hold).map(({ reason }) => reason);
  const own = holds
    .filter(({ depth, idle, keeps }) => depth === 0 && !idle && (!keeps || root.hold.keeps))
    .map(({ reason }) => reason);
  const symptoms = holds.filter(({ symptom }) => symptom).map(({ reason }) => reason);
  const blockers = others.map(({ hold }) => hold.reason).filter(({ unusual }) => unusual === 'blocker');
  const sinceMs = Math.min(...[...causes, ...consequences].map((reason) => reason.sinceMs ?? Infinity));
  // What happened long before the wait began has no bearing on it.
  const recent = history.filter(({ atMs }) => atMs >= Math.max(0, sinceMs - MINUTE));
  const crossing = consequences.filter(({ role, unusual }) => role === 'turn' || unusual === 'blocker').slice(0, 1);
  const [nearest = own[0]] = consequences.toReversed();
  return fitted(
    [
      ...causes,
      ...crossing,
      ...(nearest ? [nearest] : []),
      ...consequences,
      ...blockers,
      ...recent.toReversed(),
      ...own,
      ...symptoms,
    ],
    [...causes, ...consequences, ...blockers, ...own, ...symptoms, ...recent],
  );
}

export interface Material {
  chain: Reason[];
  sequel: Reason[];
  holds: Hold[];
  faults: Reason[];
  /** Whether the chain tells why the object came or went, which is asked even while it waits. */
  ofLife: boolean;
}

/**
 * The short answer, cause first. For an object that is held back, that is the wait which no other explains, and then
 * what follows from it. For any other, it is how the object came to be as it is.
 */
export function summarise({ chain, sequel, holds, faults, ofLife }: Material, atMs: number): Reason[] {
  const [root, ...others] = rootsOf(holds, atMs);
  const stuck = root && !root.hold.keeps && (root.striking || atMs - (root.hold.reason.sinceMs ?? atMs) >= STUCK_MS);
  if (!root || (!stuck && chain.some(({ unusual }) => unusual)))
    return fitted([...faults, ...ofHistory(chain, sequel, holds)]);
  const history = [...chain.slice(0, 1).filter(({ actor }) => actor === 'user'), ...(ofLife ? chain.slice(-1) : [])];
  return fitted([...faults, ...ofHolds([root, ...others], holds, history)]);
}

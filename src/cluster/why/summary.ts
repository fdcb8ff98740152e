import { MINUTE, SECOND } from '../../engine/duration';
import type { Hold } from './holds';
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

/** The holds that can be the cause of an object's being stuck, likeliest first. */
function rootsOf(holds: Hold[], atMs: number): { hold: Hold; striking: boolean }[] {
  const lasted = ({ reason: { sinceMs = atMs } }: Hold): boolean => atMs - sinceMs >= LASTING_MS;
  const endless = ({ reason: { untilMs } }: Hold): boolean => untilMs === undefined;
  const striking = (hold: Hold): boolean => hold.failing || (hold.reason.unusual !== undefined && endless(hold));
  const live = holds.filter((hold) => !hold.idle && (lasted(hold) || striking(hold)));
  const explained = new Set(live.flatMap(consequencesOf).filter(({ passesOn }) => passesOn));
  const weight = (hold: Hold): number =>
    8 * Number(!explained.has(hold)) +
    4 * Number(striking(hold)) +
    2 * Number(endless(hold)) +
    Number(hold.reason.unusual === 'dated' && !hold.passesOn);
  return live
    .sort((a, b) => weight(b) - weight(a) || b.depth - a.depth)
    .map((hold) => ({ hold, striking: striking(hold) && !explained.has(hold) }));
}

/** It keeps the decision itself, those that stand out, what holds it back, the last turn of the chain and the command. */
function ofHistory(chain: Reason[], sequel: Reason[], holds: Hold[]): Reason[] {
  const striking = chain.filter(({ unusual }) => unusual);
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
    [...striking, ...chain, ...sequel, ...waits],
  );
}

/**
 * The short answer, cause first. For an object that is held back, that is the wait which no other explains, and then
 * what follows from it. For any other, it is how the object came to be as it is.
 */
export function summarise(
  { chain, sequel, holds, faults }: { chain: Reason[]; sequel: Reason[]; holds: Hold[]; faults: Reason[] },
  atMs: number,
): Reason[] {
  const [root, ...others] = rootsOf(holds, atMs);
  if (!root) return fitted([...faults, ...ofHistory(chain, sequel, holds)]);
  const causes = [root, ...others.filter(({ striking }) => striking).slice(0, 1)].map(({ hold }) => hold.reason);
  const consequences = consequencesOf(root.hold).map(({ reason }) => reason);
  const own = holds.filter(({ depth, idle }) => depth === 0 && !idle).map(({ reason }) => reason);
  const sinceMs = Math.min(...[...causes, ...consequences].map((reason) => reason.sinceMs ?? atMs));
  // What happened long before the wait began has no bearing on it.
  const history = [...chain.slice(-1), ...chain.slice(0, 1)].filter(
    (reason) => reason.atMs >= Math.max(0, sinceMs - MINUTE),
  );
  const rest = others.filter(({ hold }) => hold.reason.untilMs === undefined).map(({ hold }) => hold.reason);
  const named = consequencesOf(root.hold)
    .filter(({ reason }) => reason.role === 'turn')
    .map(({ reason }) => reason);
  return fitted(
    [...faults, ...causes, ...named.slice(0, 1), ...consequences.toReversed(), ...own.slice(0, 1), ...history, ...rest],
    [...faults, ...causes, ...consequences, ...own, ...rest, ...history.toReversed()],
  );
}

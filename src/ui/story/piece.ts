import type { AnyStateNode } from 'xstate';
import type { ReconcileRecord } from '../../api/object';
import { comparisonOf, type Value } from '../../cluster/why/reason';
import type { Visit } from '../../engine/trace';
import type { WrongTurn } from '../../explore/wrong-turn';
import type { Chart } from '../../runtime/chart';
import { eventOf, guardOf, lineageOf, nodesIn, pathOf, transitionsOf } from '../../runtime/structure';

/** A way out of a state. */
export interface Branch {
  guard?: string;
  taken: boolean;
  values: Value[];
  /** The last name of the state that it leads to. */
  to: string;
}

export interface PieceState {
  name: string;
  about: string;
  /** The wrong turn was taken here. */
  turn: boolean;
  /** The numbers that went into the decision. */
  values: Value[];
  /** Those that were refused, and then the one that was taken. The last state has none. */
  branches: Branch[];
}

const MOST_REFUSED = 2;
const MOST_VALUES = 6;

function hasValues({ guards = [] }: Visit): boolean {
  return guards.some((guard) => comparisonOf(guard).values.length > 0);
}

function branchesOf(node: AnyStateNode, { guards = [], exit }: Visit, most: number): Branch[] {
  const ways = lineageOf(node)
    .flatMap(transitionsOf)
    .filter((way) => eventOf(way) === exit?.event);
  const tried = guards.map((result): Branch => {
    const { guard, held, values } = comparisonOf(result);
    return { guard, taken: held, values, to: ways.find((way) => guardOf(way) === guard)?.target?.[0]?.key ?? '' };
  });
  const refused = tried.filter(({ taken }) => !taken);
  const telling = refused.toSorted((a, b) => Math.sign(a.values.length) - Math.sign(b.values.length)).slice(-most);
  const taken = tried.find((branch) => branch.taken) ?? { taken: true, values: [], to: '' };
  return [...refused.filter((branch) => telling.includes(branch)), taken];
}

function numbersOf({ path }: ReconcileRecord, text: string | undefined): Value[] {
  const note = path.flatMap(({ notes = [] }) => notes).find(({ rule, facts }) => rule.say(facts) === text);
  const facts = Object.fromEntries(Object.entries(note?.facts ?? {}).filter(([, value]) => typeof value === 'number'));
  return comparisonOf({ name: '', held: true, facts }).values.slice(0, MOST_VALUES);
}

/** The state of a wrong turn, with the one after it, and the one before if that is what chose it. */
export function pieceOf(
  chart: Chart,
  reconcile: ReconcileRecord,
  { stage, switch: faulty, did }: WrongTurn,
): PieceState[] {
  const { path } = reconcile;
  const decides = ({ notes }: Visit): boolean => !!notes?.some(({ rule, facts }) => rule.say(facts) === did?.text);
  const decided = path.findIndex(decides);
  const there = path.flatMap(({ state, switches = {} }, index) =>
    state === stage && (!faulty || faulty.name in switches || faulty.place !== 'reconcile') ? index : [],
  );
  const at = there.findLast((index) => index <= decided) ?? there[0] ?? -1;
  const [before, visit] = [path[at - 1], path[at]];
  if (!visit) return [];
  const byValues = before?.guards?.some((guard) => guard.held && comparisonOf(guard).values.length > 0);
  const chosen = before?.guards && !hasValues(visit) && (byValues || !visit.guards || !faulty);
  const visits = path.slice(chosen ? at - 1 : at, at + 2);
  const guarded = visits.slice(0, -1).some(hasValues);
  return visits.map((own, index): PieceState => {
    const node = nodesIn(chart.root).find((one) => pathOf(one) === own.state) ?? chart.root;
    const turn = own === visit;
    return {
      name: own.state,
      about: node.description ?? '',
      turn,
      values: turn && !guarded ? numbersOf(reconcile, did?.text) : [],
      branches: index < visits.length - 1 ? branchesOf(node, own, turn ? MOST_REFUSED : 1) : [],
    };
  });
}

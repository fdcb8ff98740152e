import type { Facts } from '../engine/rule';
import type { GuardResult, Visit } from '../engine/trace';
import type { SwitchValue } from '../versions/switch';

// A fleet's trace has a million visits, and few of them differ in their guards or switches. So equal records are shared.

type Guards = NonNullable<Visit['guards']>;
type Switches = NonNullable<Visit['switches']>;

/** Every field is set, so that all visits have one shape. */
export function visitOf(state: string, atMs: number): Visit {
  return { state, atMs, exit: undefined, guards: undefined, notes: undefined, switches: undefined };
}

/** The records that are reached from `empty` by adding one named answer after another. Each is made once. */
class SharedRecords<R extends object, A> {
  private readonly successors = new Map<R, Map<string, Map<A, R>>>();

  constructor(
    readonly empty: R,
    private readonly extend: (record: R, name: string, answer: A) => R,
  ) {
    this.successors.set(empty, new Map());
  }

  /** A record that is not shared gives another that is not. */
  after(record: R, name: string, answer: A): R {
    const byName = this.successors.get(record);
    if (!byName) return this.extend(record, name, answer);
    let byAnswer = byName.get(name);
    if (!byAnswer) byName.set(name, (byAnswer = new Map()));
    let next = byAnswer.get(answer);
    if (!next) {
      byAnswer.set(answer, (next = this.extend(record, name, answer)));
      this.successors.set(next, new Map());
    }
    return next;
  }
}

function withResult(guards: Guards, result: GuardResult): Guards {
  return guards.toSpliced(guards.length, 0, result);
}

const sharedGuards = new SharedRecords<Guards, boolean>([], (guards, name, held) => withResult(guards, { name, held }));

const sharedSwitches = new SharedRecords<Switches, SwitchValue>({}, (switches, name, switchValue) => ({
  ...switches,
  [name]: switchValue,
}));

/** Adds one answer of a guard to those before it, which at one place of a chart are nearly always the same. */
export function verdictAdder(name: string, held: boolean): (before: Guards | undefined, facts?: Facts) => Guards {
  let last: { before: Guards; after: Guards } | undefined;
  return (before = sharedGuards.empty, facts) => {
    if (facts) return withResult(before, { name, held, facts });
    if (last?.before !== before) last = { before, after: sharedGuards.after(before, name, held) };
    return last.after;
  };
}

export function withSwitch(
  switches: Switches = sharedSwitches.empty,
  name: string,
  switchValue: SwitchValue,
): Switches {
  return switches[name] === switchValue ? switches : sharedSwitches.after(switches, name, switchValue);
}

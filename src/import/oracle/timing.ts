import { MINUTE, SECOND } from '../../engine/duration';
import { isMachine, type Noun } from '../noun';
import type { Look } from '../script/operation';
import { ageOf, type Age } from '../shown/age';
import { tablesOf } from '../shown/shown';
import { isPassing } from '../shown/states';
import { LONGEST_WAIT_MS, type Pair } from './compare-tables';
import type { Tracker } from './tracker';

// When the ticket's author looked: what the AGE columns and the stated waits say, and what they leave open.

/** The stretch of time in which an output may have been taken. */
export interface Window {
  fromMs: number;
  toMs: number;
  /** The ticket tells of a state that lasts, and not of when it looked. So the cluster must have come to rest first. */
  atRest: boolean;
  /** When it was, if ages say so. */
  nominalMs?: number;
}

export interface Circumstances {
  lastWriteMs: number;
  /** The end of a stated wait. */
  deadlineMs?: number;
  /** `now` follows "immediately"; `soon` follows a command that waited, or another output of the same moment. */
  haste?: 'now' | 'soon';
  /** When the next command was typed, if the ticket says. */
  nextCommandMs?: number;
  /** The ticket says that something hangs. */
  stuck: boolean;
}

/** A real cloud is slower or faster than ours by about this. */
const SLACK_MS = 2 * MINUTE;
const BOOTING_MS = 6 * MINUTE;
const LONGEST_UNSTATED_MS = 30 * MINUTE;

interface Estimate {
  atMs: number;
  precisionMs: number;
  /** It rests on a guess of which machine is meant. */
  loose?: boolean;
}

/** The growth of an object's age is the time between two outputs. */
export class OutputTimer {
  /** For an object of the starting state: when it would have been made, by the first age that it showed. */
  private readonly births = new Map<string, Estimate>();

  constructor(private readonly tracker: Tracker) {}

  note(pairs: readonly Pair[], atMs: number): void {
    for (const { theirs, ours, noun } of pairs) {
      const [age, bornMs] = [ageOf(theirs.cells.AGE), this.tracker.bornMs(noun, ours.name)];
      const key = `${noun.kind}/${noun.api}/${theirs.name}`;
      if (age && bornMs !== undefined && !this.births.has(key))
        this.births.set(key, { atMs: atMs - age.ms, precisionMs: age.precisionMs });
    }
  }

  private estimate(noun: Noun, name: string, age: Age, isOldest: boolean): Estimate | undefined {
    const { tracker } = this;
    const born = this.births.get(`${noun.kind}/${noun.api}/${name}`);
    if (born) return { atMs: born.atMs + age.ms, precisionMs: Math.max(born.precisionMs, age.precisionMs) };
    const group = tracker.inventory.ownerOf(name, noun);
    const ownMs = group ? undefined : tracker.bornMs(noun, name);
    if (ownMs !== undefined)
      return tracker.isNew(ownMs) ? { atMs: ownMs + age.ms, precisionMs: age.precisionMs } : undefined;
    const knownMs = isMachine(noun) ? tracker.bornMs(noun, tracker.identities.possible(name)[0] ?? '') : undefined;
    if (knownMs !== undefined && tracker.isNew(knownMs))
      return { atMs: knownMs + age.ms, precisionMs: age.precisionMs, loose: true };
    const wasThere =
      tracker.history.oldMachines.some((machine) => machine.name === name) || tracker.identities.knows(name);
    if (!group || !isMachine(noun) || wasThere || !isOldest || !tracker.isTouched(group) || age.ms > LONGEST_WAIT_MS)
      return undefined;
    const first = tracker
      .living(group, noun.api)
      .find((life) => tracker.isNew(life.bornMs) && !tracker.identities.isTaken(life.name));
    return { atMs: (first?.bornMs ?? tracker.nowMs) + age.ms, precisionMs: age.precisionMs, loose: true };
  }

  private best({ shown }: Look): Estimate | undefined {
    const estimates = tablesOf(shown).flatMap(({ noun, rows }) => {
      const aged = rows.flatMap(({ name, cells }) => {
        const age = ageOf(cells.AGE);
        return noun && age ? [{ noun, name, age }] : [];
      });
      const unseen = aged.filter(
        ({ name }) =>
          !this.tracker.identities.knows(name) &&
          !this.tracker.history.oldMachines.some((machine) => machine.name === name),
      );
      const isOldest = ({ name, age }: (typeof aged)[number]): boolean =>
        !unseen.some((other) => other.age.ms > age.ms && other.name.slice(0, -5) === name.slice(0, -5));
      return aged.flatMap((one) => this.estimate(one.noun, one.name, one.age, isOldest(one)) ?? []);
    });
    const rank = ({ precisionMs, loose }: Estimate): number => (precisionMs > MINUTE ? 2 : loose ? 1 : 0);
    return estimates.sort((a, b) => rank(a) - rank(b) || b.atMs - a.atMs)[0];
  }

  /** `next` is the output that follows with no step between. Its time bounds that of one whose own ages say nothing. */
  windowOf(look: Look, next: Look | undefined, circumstances: Circumstances): Window {
    const own = this.ownWindow(look, circumstances);
    // A watch's last row can have come at any time until it was ended.
    if (look.command.watches && own.nominalMs === undefined)
      own.toMs = Math.max(own.toMs, circumstances.nextCommandMs ?? own.fromMs + LONGEST_UNSTATED_MS);
    const bound = own.nominalMs === undefined && next ? this.best(next) : undefined;
    if (!bound || bound.loose || bound.precisionMs > MINUTE || bound.atMs < own.fromMs) return own;
    return own.atRest
      ? { fromMs: bound.atMs, toMs: bound.atMs + bound.precisionMs, atRest: false }
      : { ...own, toMs: Math.min(own.toMs, bound.atMs + SLACK_MS) };
  }

  private ownWindow(look: Look, { lastWriteMs, deadlineMs, haste, stuck }: Circumstances): Window {
    const { nowMs } = this.tracker;
    const estimate = this.best(look);
    const passing = tablesOf(look.shown).some(({ rows }) => rows.some(isPassing)) || !look.symptom;
    const window = (fromMs: number, toMs: number, more: Partial<Window> = {}): Window => ({
      fromMs: Math.max(nowMs, fromMs),
      toMs: Math.max(nowMs, toMs),
      atRest: false,
      ...more,
    });
    if (
      estimate &&
      estimate.precisionMs <= MINUTE &&
      (!estimate.loose || estimate.atMs >= (deadlineMs ?? 0) - SLACK_MS)
    ) {
      const { atMs, precisionMs, loose } = estimate;
      // The last write came at some time within the ages' precision, and a machine comes or goes at the cloud's own pace.
      const soonAfter = atMs - lastWriteMs <= BOOTING_MS + precisionMs && !(stuck && look.symptom);
      const earliestMs = !passing
        ? atMs
        : soonAfter && tablesOf(look.shown).some(({ rows }) => rows.some(isPassing))
          ? nowMs
          : atMs - (precisionMs > SECOND ? precisionMs : 0);
      return window(earliestMs, Math.max(nowMs, atMs) + precisionMs + (loose ? LONGEST_UNSTATED_MS : SLACK_MS), {
        nominalMs: loose ? undefined : atMs,
      });
    }
    const earliestMs = estimate ? estimate.atMs - estimate.precisionMs : nowMs;
    if (deadlineMs !== undefined)
      return window(
        Math.max(deadlineMs, earliestMs),
        Math.max(deadlineMs, earliestMs) + Math.max(SLACK_MS, (deadlineMs - lastWriteMs) / 4),
      );
    if (haste && earliestMs <= nowMs) return window(nowMs, nowMs + (haste === 'now' ? 0 : SLACK_MS));
    const lasting = look.symptom && (stuck || !passing);
    const fromMs = Math.max(nowMs, lasting && estimate ? estimate.atMs : earliestMs);
    return window(fromMs, fromMs + LONGEST_UNSTATED_MS, { atRest: lasting });
  }
}

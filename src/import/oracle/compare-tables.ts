import { humanDuration } from '../../api/human-duration';
import { DAY, MINUTE, SECOND } from '../../engine/duration';
import { addTo } from '../../engine/grouping';
import { plural } from '../../engine/rule';
import { isGroup, type Resource } from '../inventory/resource';
import { INSTALLED_CHECK, isControlPlane } from '../inventory/appearances';
import { successorPattern } from '../names';
import { isMachine, type Noun } from '../noun';
import { ageOf, type Age } from '../shown/age';
import type { Listing } from '../shown/shown';
import type { Row } from '../shown/table';
import { differingCells } from './cells';
import { pairUp, type Individual } from './identity';
import type { Tracker } from './tracker';

/** A row of the ticket's, with the row of ours that stands for the same object. */
export interface Pair {
  theirs: Row;
  ours: Row;
  noun: Noun;
  /** For a generated name: each of ours that it may be. */
  alike?: string[];
}

export interface Difference {
  text: string;
  /** The names of the rows, in the ticket's output and in ours. */
  rows: string[];
}

export interface Findings {
  differences: Difference[];
  pairs: Pair[];
  notices: string[];
  /** How many rows or facts were held against each other. */
  compared: number;
}

type Entry = Individual & { row: Row };

/** No controller has a longer deadline, so a longer wait is cut to this. */
export const LONGEST_WAIT_MS = 2 * DAY;
const AGE_TOLERANCE_MS = 4 * MINUTE;
const MOST_PAIRED = 400;

export function agesAgree(theirs: Age, oursMs: number): boolean {
  const toleranceMs = Math.max(AGE_TOLERANCE_MS, theirs.ms / 10);
  return (
    oursMs > Math.min(theirs.ms, LONGEST_WAIT_MS) - Math.min(toleranceMs, LONGEST_WAIT_MS / 10) &&
    oursMs < theirs.ms + theirs.precisionMs + toleranceMs
  );
}

/** Holds one of the ticket's tables against ours. */
export class TableComparison {
  private readonly headers: string[];
  private readonly noun: Noun;

  constructor(
    private readonly theirs: Listing,
    private readonly ours: Listing | undefined,
    private readonly tracker: Tracker,
    private readonly at: number,
    private readonly findings: Findings,
  ) {
    this.noun = ours?.rows.length ? (ours.noun ?? { kind: '' }) : (theirs.noun ?? { kind: '' });
    this.headers = theirs.headers.filter((header) => ours?.headers.includes(header));
  }

  /** `partial` tables have had rows cut out, so one that only we have proves nothing. */
  run(partial: boolean): void {
    const [theirs, ours] = [this.byOwner(this.theirs.rows), this.byOwner(this.ours?.rows ?? [])];
    for (const key of new Set([...theirs.keys(), ...ours.keys()])) {
      const [a = [], b = []] = [theirs.get(key), ours.get(key)];
      const owner = typeof key === 'string' ? this.tracker.inventory.named(key, this.noun) : key;
      // People leave out the rows that are beside the point.
      const bystander = owner ? !this.tracker.isTouched(owner) : this.noun.kind !== 'Node';
      if (a.length === 0 && (partial || (bystander && this.theirs.rows.length > 0))) continue;
      this.findings.compared += Math.max(1, a.length);
      const lone = Math.max(a.length, b.length) < 2 || !successorPattern((a[0] ?? b[0])?.name ?? '');
      if (typeof key === 'string' && this.noun.kind !== 'Node' && lone) this.named(a[0], b[0]);
      else this.generated(typeof key === 'string' ? 'the cluster' : key.name, a, b, partial);
    }
    if (theirs.size + ours.size === 0 && this.theirs.rows.length === 0) this.findings.compared++;
  }

  /** By the group that made them, or else by name. Masters outside the Machine API, and system pods, are left out. */
  private byOwner(rows: readonly Row[]): Map<Resource | string, Row[]> {
    const { noun, tracker } = this;
    const groups = new Map<Resource | string, Row[]>();
    for (const row of rows) {
      const owner = tracker.inventory.ownerOf(row.name, noun);
      const unmodelled =
        row.name === INSTALLED_CHECK ||
        (isControlPlane({ noun, name: row.name, row }) && noun.api !== 'machine' && !owner) ||
        (['Pod', 'ReplicaSet'].includes(noun.kind) && (!owner || tracker.isGuessed(owner)));
      if (!unmodelled)
        addTo(groups, noun.kind === 'Node' ? 'Nodes' : (owner ?? successorPattern(row.name) ?? row.name), row);
    }
    return groups;
  }

  private differ(text: string, ...rows: (Row | undefined)[]): void {
    this.findings.differences.push({ text, rows: rows.flatMap((row) => row?.name ?? []) });
  }

  /** What keeps two rows from agreeing, under the reading of the ticket's that agrees best. */
  private mismatch(theirs: Row, ours: Row): string | undefined {
    const { tracker, headers, noun } = this;
    const readings = theirs.readings.flatMap((cells) =>
      ours.readings.map((own) => ({
        cells,
        own,
        differing: differingCells(cells, own, headers, tracker.ticketText).filter(
          (header) => !this.trails(header, cells[header], own[header], theirs),
        ),
      })),
    );
    const {
      cells = {},
      own = {},
      differing: [header] = [],
    } = readings.sort((a, b) => a.differing.length - b.differing.length)[0] ?? {};
    if (header) return `${header} is ${cells[header] ?? 'blank'} in the ticket, and ${own[header] ?? 'blank'} here`;
    const [age, bornMs] = [ageOf(theirs.cells.AGE), tracker.bornMs(noun, ours.name)];
    if (
      !age ||
      bornMs === undefined ||
      !tracker.isNew(bornMs) ||
      !(isMachine(noun) || isGroup({ noun }) || noun.kind === 'Node')
    )
      return undefined;
    return agesAgree(age, tracker.nowMs - bornMs)
      ? undefined
      : `it is ${theirs.cells.AGE} old in the ticket, and ${humanDuration(tracker.nowMs - bornMs)} here`;
  }

  /** A new set's READY may trail its Running machines, which a table of the same moment shows. */
  private trails(header: string, theirs: string | undefined, ours: string | undefined, row: Row): boolean {
    if (
      this.noun.kind !== 'MachineSet' ||
      !['READY', 'AVAILABLE'].includes(header) ||
      !(Number(theirs ?? 0) < Number(ours))
    )
      return false;
    const running = this.tracker.machinesShownNear(row.name, this.at).filter(({ cells }) => cells.PHASE === 'Running');
    const trails =
      running.length >= Number(ours) &&
      [row, ...running].some(({ cells }) => (ageOf(cells.AGE)?.ms ?? Infinity) < 20 * MINUTE);
    if (trails) this.findings.notices.push(`In the ticket, ${header} of ${row.name} trails its Running machines.`);
    return trails;
  }

  private named(theirs: Row | undefined, ours: Row | undefined): void {
    if (theirs?.mayBeGone && !ours) return;
    const title = `${this.noun.kind} ${(theirs ?? ours)?.name}`;
    if (!theirs || !ours)
      return this.differ(
        theirs ? `${title} is in the ticket, and not here` : `${title} is here, and not in the ticket`,
        theirs,
        ours,
      );
    this.findings.pairs.push({ theirs, ours, noun: this.noun });
    const mismatch = this.mismatch(theirs, ours);
    if (mismatch) this.differ(`${title}: ${mismatch}`, theirs, ours);
  }

  private generated(owner: string, theirRows: readonly Row[], ourRows: readonly Row[], partial: boolean): void {
    const { noun, tracker } = this;
    const ageHere = ({ name }: Row): Age => ({
      ms: tracker.nowMs - (tracker.bornMs(noun, name) ?? 0),
      precisionMs: SECOND,
    });
    const theirs = theirRows
      .slice(0, MOST_PAIRED)
      .map((row): Entry => ({ name: row.name, age: ageOf(row.cells.AGE), row }));
    const ours = ourRows
      .map((row): Entry => ({ name: row.name, age: ageHere(row), row }))
      .sort((a, b) => (b.age?.ms ?? 0) - (a.age?.ms ?? 0));
    // Those that must be there are paired first.
    theirs.sort((a, b) => Number(!!a.row.mayBeGone) - Number(!!b.row.mayBeGone) || (b.age?.ms ?? 0) - (a.age?.ms ?? 0));
    const tracked = isMachine(noun) || noun.kind === 'Node' || noun.kind === 'MachineSet';
    const canBe = tracked
      ? tracker.identities.matcher(theirs, ours, noun.kind === 'Node' ? 'node' : 'machine')
      : (): boolean => true;
    const agrees = new Map(
      theirs.map((one) => [
        one,
        new Set(ours.filter((other) => canBe(one, other) && !this.mismatch(one.row, other.row))),
      ]),
    );
    const agreeing = pairUp(theirs, ours, (one, other) => !!agrees.get(one)?.has(other));
    const [restTheirs, restOurs] = [
      theirs.filter((one) => !agreeing.has(one)),
      ours.filter((other) => ![...agreeing.values()].includes(other)),
    ];
    const others = pairUp(restTheirs, restOurs, canBe);
    for (const [one, other] of [...agreeing, ...others]) {
      const alike = agreeing.has(one) ? [...(agrees.get(one) ?? [])].map(({ name }) => name) : [other.name];
      this.findings.pairs.push({ theirs: one.row, ours: other.row, noun, alike: tracked ? alike : undefined });
    }
    const kind = noun.kind === 'Pod' ? 'pod' : noun.kind;
    const missing = restTheirs.filter((one) => !others.has(one) && !one.row.mayBeGone);
    const shown = theirRows.length - (restTheirs.length - others.size - missing.length);
    const lone = [...missing, ...restOurs.filter((other) => !partial && ![...others.values()].includes(other))];
    for (const [one, other] of others)
      this.differ(
        `${kind} ${one.name}${other.name === one.name ? '' : ` (${other.name} here)`}: ${this.mismatch(one.row, other.row)}`,
        one.row,
        other.row,
      );
    if (lone.length === 0) return;
    const rows = lone.map(({ row }) => row);
    if (shown !== ourRows.length && !partial)
      return this.differ(`${owner} has ${plural(shown, kind)} in the ticket, and ${ourRows.length} here`, ...rows);
    const kept = missing.find(({ name }) => tracker.identities.knows(name));
    if (theirRows.length <= MOST_PAIRED)
      this.differ(
        kept
          ? `${owner} still has ${kept.name} in the ticket, and here that ${kind} is gone`
          : `${owner} has ${plural(missing.length, `new ${kind}`)} in the ticket, and keeps its earlier ones here`,
        ...rows,
      );
  }
}

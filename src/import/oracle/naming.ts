import { MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { SECOND } from '../../engine/duration';
import { addTo } from '../../engine/grouping';
import type { Step } from '../../scenario/format';
import { apiOf, machineNamespace, machinesCommand, typeOf, type Resource } from '../inventory/resource';
import { successorPattern, withoutSuffix } from '../names';
import { isMachine } from '../noun';
import { ageOf } from '../shown/age';
import { escaped } from '../text/escaped';
import type { Lifetime, Tracker } from './tracker';

/** The machines of each group, and the Nodes, just before a step. */
interface Snapshot {
  step: Step;
  atMs: number;
  lives: Map<Resource | undefined, Lifetime[]>;
}

const WORDS = /'[^']*'|"(?:[^"\\]|\\.)*"|[^'"]+/g;

/**
 * Our machines have other names than the ticket's, and others again with another seed or release.
 * So a command gets a variable, which an earlier step sets by the machine's place in age.
 */
export class Naming {
  readonly notes = new Set<string>();
  /** The lines that set variables, by the step that they go before. */
  readonly assignments = new Map<Step, string[]>();
  private readonly snapshots: Snapshot[] = [];
  private readonly picked = new Set<string>();
  private readonly variables = new Map<string, string>();

  constructor(
    private readonly tracker: Tracker,
    private readonly hostedFlags: readonly string[],
  ) {}

  snapshot(step: Step): void {
    const { tracker } = this;
    const lives = new Map([...tracker.inventory.groups, undefined].map((group) => [group, tracker.living(group)]));
    this.snapshots.push({ step, atMs: tracker.nowMs, lives });
  }

  /** The machines that a group had, or the Nodes, just before the first step at or after a time. */
  livingAt(group: Resource | undefined, atMs: number): Lifetime[] {
    return this.snapshots.find((snapshot) => snapshot.atMs >= atMs)?.lives.get(group) ?? [];
  }

  /** Whether a command names this one of ours. */
  wasPicked(ours: string): boolean {
    return this.picked.has(ours);
  }

  /** Whether it was there before the last step, and so can be told from one that replaces it. */
  wasEarlier(ours: string, group: Resource): boolean {
    const lastMs = this.snapshots.at(-1)?.atMs;
    return this.snapshots.some(
      ({ atMs, lives }) => atMs !== lastMs && lives.get(group)?.some(({ name }) => name === ours),
    );
  }

  /** The script for the scenario, and the same with our names written out. */
  substitute(script: string): { written: string; literal: string } {
    const { appearances } = this.tracker.inventory;
    const generated = appearances
      .filter(
        ({ noun, name }) =>
          noun.kind === 'Node' || (isMachine(noun) && (withoutSuffix(name) ?? successorPattern(name))),
      )
      .map(({ name }) => name);
    const nodes = appearances.flatMap(({ row, name }) =>
      [row?.cells.NODE, row?.cells.NODENAME, row?.cells['NODE NAME']].flatMap((node) =>
        node && node !== name ? [[node, name] as const] : [],
      ),
    );
    let [written, literal] = [script, script];
    for (const pasted of new Set([...nodes.map(([node]) => node), ...generated])) {
      const pattern = new RegExp(`(?<![\\w.-])${escaped(pasted)}(?![\\w-])`, 'g');
      if (!script.includes(pasted) || !pattern.test(script)) continue;
      const words = this.wordsFor(pasted, nodes.find(([node]) => node === pasted)?.[1]);
      if (!words) continue;
      literal = literal.replace(pattern, () => words.literal);
      written = written.replace(WORDS, (part) =>
        part.replace(pattern, () => (part.startsWith("'") ? `'"${words.written}"'` : words.written)),
      );
    }
    return { written, literal };
  }

  private wordsFor(
    pasted: string,
    machineOfNode: string | undefined,
  ): { written: string; literal: string } | undefined {
    const { tracker } = this;
    if (tracker.living(undefined).some(({ name }) => name === pasted)) return undefined;
    const successor = successorPattern(pasted);
    if (successor) {
      if (tracker.bornMs({ kind: 'Machine', api: 'machine' }, pasted) !== undefined) return undefined;
      const list = `oc get machines.machine.openshift.io -n ${MAPI_NAMESPACE} --sort-by=.metadata.creationTimestamp -o name`;
      const newest = `$(${list} | grep -oE '${successor}$' | tail -1)`;
      return { written: newest, literal: newest };
    }
    const group = tracker.inventory.ownerOf(machineOfNode ?? pasted, { kind: 'Machine' });
    const ours = this.resolve(machineOfNode ?? pasted, group);
    if (!ours || (ours === pasted && !machineOfNode)) return undefined;
    const words = { written: this.wordFor(ours, group), literal: ours };
    if (!machineOfNode || !group) return words;
    const nodeOf = (machine: string): string =>
      `$(oc get ${typeOf({ kind: 'Machine', api: apiOf(group) })} ${machine} -n ${machineNamespace(group)} -o jsonpath={.status.nodeRef.name})`;
    return { written: nodeOf(words.written), literal: nodeOf(words.literal) };
  }

  /** One that no table has shown yet has the place in age that the next table gives it. */
  private resolve(pasted: string, group: Resource | undefined): string | undefined {
    const { identities, inventory } = this.tracker;
    const living = this.tracker.living(group).map(({ name }) => name);
    const free = living.filter((name) => !identities.isTaken(name));
    const at = inventory.appearances.find(({ name, row }) => name === pasted && row)?.at;
    const later = inventory.appearances.filter(
      (seen) =>
        seen.at === at && seen.row && !identities.knows(seen.name) && inventory.ownerOf(seen.name, seen.noun) === group,
    );
    const place = later
      .sort((a, b) => (ageOf(b.row?.cells.AGE)?.ms ?? 0) - (ageOf(a.row?.cells.AGE)?.ms ?? 0))
      .findIndex(({ name }) => name === pasted);
    const known = identities.possible(pasted);
    const ours =
      known.length > 0
        ? known.includes(pasted)
          ? pasted
          : known[0]
        : living.includes(pasted)
          ? pasted
          : (free[place] ?? free.at(-1));
    if (!ours) return undefined;
    if (ours !== pasted) this.notes.add(`The ticket's ${group ? 'machine' : 'Node'} ${pasted} is ${ours} here.`);
    identities.commit(pasted, ours);
    this.picked.add(ours);
    return ours;
  }

  /** One of ours as a shell word: its name if it was restored under that, and else a variable. */
  wordFor(ours: string, group: Resource | undefined): string {
    const restored =
      group?.noun.api === 'machine' &&
      group.fields.authoritativeAPI !== 'ClusterAPI' &&
      !this.tracker.isNew(this.tracker.bornMs({ kind: 'Machine', api: 'machine' }, ours) ?? Infinity);
    if (restored && (group.origin === 'there' || this.tracker.ticketText.includes(ours))) return ours;
    const known = this.variables.get(ours);
    if (known) return known;
    const having = this.snapshots.filter(({ lives }) => lives.get(group)?.some(({ name }) => name === ours));
    const lifeIn = ({ lives }: Snapshot): Lifetime | undefined => lives.get(group)?.find(({ name }) => name === ours);
    // In another release it may be made a moment later.
    const snapshot = having.find((one) => one.atMs - (lifeIn(one)?.bornMs ?? 0) >= 5 * SECOND) ?? having.at(-1);
    if (!snapshot) return ours;
    const variable = `${group ? 'MACHINE' : 'NODE'}_${this.variables.size + 1}`;
    const list = group
      ? machinesCommand(group)
      : `${['oc', ...this.hostedFlags].join(' ')} get nodes --sort-by=.metadata.creationTimestamp --no-headers | cut -d' ' -f1`;
    const line = `${variable}=$(${list} | sed -n ${(snapshot.lives.get(group) ?? []).findIndex(({ name }) => name === ours) + 1}p)`;
    addTo(this.assignments, snapshot.step, line);
    this.variables.set(ours, `$${variable}`);
    return `$${variable}`;
  }
}

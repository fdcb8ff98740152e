import jsonPatch from 'fast-json-patch';
import { parseKey, type Key } from '../../api/key';
import { Nodes } from '../../api/kinds/node';
import type { ReconcileRecord, Write } from '../../api/object';
import { formatDuration } from '../../engine/duration';
import { sourceUrl, type Facts, type Note, type Ranked, type Rule } from '../../engine/rule';
import type { GuardResult, Visit } from '../../engine/trace';
import type { Model } from '../../model/model';
import { switchNamed } from '../../controllers/all-switches';
import type { SwitchValue } from '../../versions/switch';
import { beginsDeletion, replicasOf, type Cause } from './chain';
import { datedVisit, isProposed, wayTo } from './dated';
import { wellKnown } from './records';

export interface Value {
  name: string;
  text: string;
}

export interface Comparison {
  guard: string;
  held: boolean;
  values: Value[];
}

export interface SwitchRead {
  name: string;
  switchValue: SwitchValue;
  means: string;
}

export interface Citation {
  rule: string;
  evidence: Rule['evidence'];
  /** The evidence, in words. */
  basis: string;
  source?: { url: string; label: string };
}

/** A state of a chart, in one reconcile. */
export interface Stage {
  chart: string;
  state: string;
  /** What was reconciled. */
  key: Key;
  atMs: number;
  /** For a wrong turn, whose millisecond may hold other reconciles: how many writes had been made. */
  writeCount?: number;
}

/** A link of a chain or a hold, in words. It is plain data, so the worker can send it. */
export interface Reason {
  atMs: number;
  /** A controller's name, `user` or `cloud`. */
  actor: string;
  /** The actor, for a reader. */
  who: string;
  text: string;
  /** The user's command line. */
  command?: string;
  subject?: Key;
  /**
   * Why it stands out. `cause`: flipping its switch was shown to end the trouble. `dated`: it was reached through a
   * switch that newer code has elsewhere. `contested`: through one that a proposal would move. `misleading`: its counts mislead. `blocker`: no rule says it, but the objects do. `fault`: `sim` made it so.
   */
  unusual?: 'cause' | 'dated' | 'contested' | 'misleading' | 'blocker' | 'fault';
  /** Where it was decided, or where its dated switch was read. */
  stage?: Stage;
  /** It is a decision, and more than bookkeeping. */
  decides?: boolean;
  /** For a wait: since when it has stood. */
  sinceMs?: number;
  /** A `turn` is where the chain crosses from other objects. A `routine` link only ends a deletion. */
  role?: 'turn' | 'routine';
  comparisons: Comparison[];
  switches: SwitchRead[];
  citation?: Citation;
  ranking?: Ranked[];
  untilMs?: number;
  release?: string;
}

const EVIDENCE: Record<Rule['evidence'], string> = {
  ran: 'checked against a real run',
  read: 'read in the source, not run',
  model: 'a stand-in or proposal, not upstream code',
};

export const API_SERVER = 'API server';

const OTHER_ACTORS: Record<string, string> = { user: 'You', cloud: 'Cloud', installer: 'Installer' };
const MAX_LISTED = 4;
const MAX_VALUE_LENGTH = 60;
const AUTOMATIC_FIELDS = /^\/metadata\/(resourceVersion|generation)$|last-applied-configuration$/;

export function titleOf(model: Model, actor: string): string {
  return model.controllerNamed(actor)?.title ?? OTHER_ACTORS[actor] ?? actor;
}

function textOf(name: string, value: unknown): string {
  if (typeof value === 'number')
    return name.endsWith('Ms') ? formatDuration(value) : String(Math.round(value * 1000) / 1000);
  if (!Array.isArray(value)) return typeof value === 'string' ? value : JSON.stringify(value);
  const listed = value.slice(0, MAX_LISTED).map((item) => textOf(name, item));
  return [...listed, ...(value.length > MAX_LISTED ? [`${value.length - MAX_LISTED} more`] : [])].join(', ') || 'none';
}

function valuesOf(facts: Facts = {}): Value[] {
  return Object.entries(facts)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): Value => ({ name: name.replace(/Ms$/, ''), text: textOf(name, value) }));
}

export function comparisonOf({ name, held, facts }: GuardResult): Comparison {
  return { guard: name, held, values: valuesOf(facts) };
}

export function switchesOf(values: Record<string, SwitchValue> = {}): SwitchRead[] {
  return Object.entries(values).map(([name, switchValue]) => switchRead(name, switchValue));
}

export function switchRead(name: string, switchValue: SwitchValue): SwitchRead {
  const means = switchNamed(name)?.values.find(({ value }) => value === switchValue)?.means ?? '';
  return { name, switchValue, means };
}

export function citationOf({ rule: { id, evidence, source } }: Note): Citation {
  const label = source && `${source.repo} ${source.version}, ${source.symbol}`;
  return {
    rule: id,
    evidence,
    basis: EVIDENCE[evidence],
    ...(source && label && { source: { url: sourceUrl(source), label } }),
  };
}

/** What a write did, for one that carries no decision. */
export function describeWrite(write: Write): string {
  const { verb, object, previous } = write;
  const label = `${object.kind} ${object.metadata.name}`;
  if (verb === 'create') return `Created ${label}.`;
  if (beginsDeletion(write)) return `Deleted ${label}.`;
  if (verb === 'delete') return `Let go of ${label}, which is now gone.`;
  const [from, to] = [replicasOf(previous), replicasOf(object)];
  if (from !== to && from !== undefined && to !== undefined) return `Scaled ${label} from ${from} to ${to}.`;
  const onlyStatus = object.spec === previous?.spec && object.status !== previous?.status;
  return `Changed ${onlyStatus ? 'the status of ' : ''}${label}.`;
}

/** Like `describeWrite`, but it names the fields of a small change. */
function describeEdit(write: Write): string {
  const { object, previous } = write;
  const plain = describeWrite(write);
  if (!previous || !plain.startsWith('Changed')) return plain;
  const edits = jsonPatch.compare(previous, object).filter(({ path }) => !AUTOMATIC_FIELDS.test(path));
  const [edit] = edits;
  if (!edit || edits.length > MAX_LISTED) return plain;
  const field = edits
    .map(({ path }) => path.split('/').slice(1).map(jsonPatch.unescapePathComponent).join('.'))
    .join(' and ');
  const label = `${object.kind} ${object.metadata.name}`;
  if (edits.length > 1) return `Changed ${field} of ${label}.`;
  if (!('value' in edit)) return `Removed ${field} from ${label}.`;
  const value = textOf('', edit.value);
  return value.length > MAX_VALUE_LENGTH ? `Changed ${field} of ${label}.` : `Set ${field} of ${label} to ${value}.`;
}

/** The guards that led to the state of a decision, and the switches read on the way. */
function groundsOf({ reconcile, note }: Cause): Pick<Reason, 'comparisons' | 'switches' | 'stage' | 'unusual'> {
  const way = wayTo(reconcile, note);
  const dated = datedVisit(reconcile, note);
  const visit = dated ?? way.at(-1);
  return {
    comparisons: (way.at(-2)?.guards ?? []).filter(({ facts }) => facts).map(comparisonOf),
    switches: switchesOf({ ...way[0]?.switches, ...way[1]?.switches }),
    stage: reconcile && visit && stageOf(reconcile, visit),
    unusual: note?.rule.caveat
      ? 'misleading'
      : dated && (Object.keys(dated.switches ?? {}).some(isProposed) ? 'contested' : 'dated'),
  };
}

export function stageOf({ chart, key }: ReconcileRecord, { state, atMs }: Visit): Stage {
  return { chart, state, key, atMs };
}

function roleOf({ write, reconcile, note }: Cause): Reason['role'] {
  const fromNode = reconcile !== undefined && parseKey(reconcile.key).kind === Nodes.id;
  if (fromNode || wellKnown(note).because?.length || (write && beginsDeletion(write))) return 'turn';
  return write?.verb === 'delete' ? 'routine' : undefined;
}

export function reasonFor(model: Model, link: Cause): Reason {
  const { atMs, write, reconcile, note } = link;
  const actor = write?.actor ?? reconcile?.controller ?? 'user';
  const subject = write?.key ?? note?.about?.[0] ?? reconcile?.key;
  const plain = { atMs, actor, who: titleOf(model, actor), subject, comparisons: [], switches: [] };
  if (atMs < 0 && write) {
    const text = `${write.object.kind} ${parseKey(write.key).name} came with the starting cluster.`;
    return { ...plain, actor: 'installer', who: titleOf(model, 'installer'), text };
  }
  if (!note) return { ...plain, text: write ? describeEdit(write) : '', command: write?.command };
  const { rule, facts, untilMs } = note;
  const { ranking } = wellKnown(note);
  return {
    ...plain,
    ...groundsOf(link),
    text: rule.say(facts),
    command: write?.command,
    decides: rule.effect !== 'reports',
    role: roleOf(link),
    citation: citationOf(note),
    ranking,
    untilMs,
    release: rule.release?.(facts),
  };
}

import { addTo } from '../../engine/grouping';
import type { Noun } from '../noun';
import type { Pasted } from '../objects';
import type { Excerpt } from '../report';
import { tablesOf, type Listing, type Shown } from '../shown/shown';
import type { Section } from '../text/sections';
import { durationOf } from './amounts';
import type { Call } from './call';
import { passesTime, type Intent } from './intent';

interface Placed extends Excerpt {
  section: Section;
}

/**
 * What a command is to the story. An `aside` shows what is not modelled. What a `hidden` one changed is not shown, as
 * with an editor. A `foreign` one is another program's.
 */
export type Role = 'write' | 'look' | 'wait' | 'plumbing' | 'aside' | 'hidden' | 'foreign';

/** A command of the ticket's, or one that its output or manifests stand for. */
export interface Typed extends Placed {
  type: 'typed';
  role: Role;
  calls: Call[];
  output: string;
  /** What it printed, if that can be compared. */
  shown?: Shown;
  /** The manifests that it sends. */
  objects: Pasted[];
  lead: string;
  /** It went on printing for a while. */
  watches?: boolean;
  atMs?: number;
  /** The key of the gap for which the user wrote it. */
  answers?: string;
}

/** A step in prose. */
export interface ToldStep extends Placed {
  type: 'told';
  intent: Intent;
  /** It was in a list of steps. */
  listed?: boolean;
  /** The file that it stands for, which the ticket does not show. */
  file?: string;
  /** Why it is a gap, if more is known than that it was not understood. */
  gap?: string;
}

export type TicketStep = Typed | ToldStep;

export function changes(step: TicketStep | undefined): boolean {
  if (!step) return false;
  if (step.type === 'typed') return ['write', 'hidden', 'foreign'].includes(step.role);
  return !passesTime(step.intent) && !(step.intent.verb === 'create' && step.intent.exists);
}

export function isLook(step: TicketStep): step is Typed & { shown: Shown } {
  return step.type === 'typed' && step.role === 'look' && step.shown !== undefined;
}

export function tablesIn(step: TicketStep): Listing[] {
  return isLook(step) ? tablesOf(step.shown) : [];
}

export function intentOf(step: TicketStep | undefined): Intent | undefined {
  return step?.type === 'told' ? step.intent : undefined;
}

export function sleptMs(step: TicketStep): number {
  const slept = step.type === 'typed' ? /^sleep +(\S+)/.exec(step.text)?.[1] : undefined;
  return durationOf(slept?.replace(/\d$/, '$&s') ?? '') ?? 0;
}

export function sameKind(a: Noun | undefined, b: Noun | undefined): boolean {
  const family = ({ kind }: Noun): string => (kind === 'Job' ? 'Deployment' : kind);
  return !a || !b || (family(a) === family(b) && (!a.api || !b.api || a.api === b.api));
}

export function groupedByKind(objects: readonly Pasted[]): Map<string, Pasted[]> {
  const groups = new Map<string, Pasted[]>();
  for (const object of objects) addTo(groups, object.kind, object);
  return groups;
}

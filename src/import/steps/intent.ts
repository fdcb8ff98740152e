import type { Noun } from '../noun';
import type { Fields } from './fields';

/** Which machines a sentence means. Without names, it means some of the group that it is about. */
export interface Choice {
  names: string[];
  place?: 'oldest' | 'newest' | 'failed' | 'all';
  count: number;
}

/** What a sentence is about. With neither, it is what the ticket last spoke of. */
export interface Subject {
  noun?: Noun;
  name?: string;
}

/** What a prose step asks for. */
export type Intent =
  | (Subject & { verb: 'create'; noun: Noun; fields: Fields; exists: boolean; copy: boolean })
  | (Subject & { verb: 'scale'; to?: number; from?: number; by?: number; direction?: 1 | -1 })
  | (Subject & { verb: 'set'; fields: Fields })
  | (Subject & { verb: 'delete' })
  | (Subject & { verb: 'annotate' | 'label'; choice: Choice; pair?: string })
  | (Subject & { verb: MachineVerb; choice: Choice; forMs?: number })
  | (Subject & { verb: 'until'; condition?: string; status: string })
  | { verb: 'autoscaler'; flags: string[] }
  /** The cloud launches no instance of a type. */
  | { verb: 'refuse'; reason: 'capacity' | 'quota'; type?: string }
  /** The next manifests in the text. */
  | { verb: 'apply' }
  | { verb: 'wait'; ms: number }
  | { verb: 'settle' | 'at-once' | 'scale-from-zero' | 'unknown' };

export type MachineVerb =
  'delete-machine' | 'stop' | 'start' | 'terminate' | 'not-ready' | 'cordon' | 'uncordon' | 'drain' | 'delete-node';

export function passesTime({ verb }: Intent): boolean {
  return ['wait', 'settle', 'until', 'at-once'].includes(verb);
}

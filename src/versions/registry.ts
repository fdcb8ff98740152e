import { ADDITIONS } from './additions';
import * as milestones from './milestones';
import type { Commit, Switch } from './switch';

const modules = import.meta.glob<Record<string, Switch>>('./switches/*.ts', { eager: true });

/** Every export of every file in `switches/`. */
export const SWITCHES: readonly Switch[] = Object.values(modules).flatMap((module): Switch[] => Object.values(module));

export function switchNamed(name: string): Switch | undefined {
  return SWITCHES.find((candidate): boolean => candidate.name === name);
}

/** Every commit that needs dates. */
export const COMMITS: readonly Commit[] = [
  ...SWITCHES.flatMap(({ changes }) => changes),
  ...ADDITIONS.flatMap(({ added, removed }) => [added ?? [], removed ?? []].flat()),
  ...Object.values(milestones),
];

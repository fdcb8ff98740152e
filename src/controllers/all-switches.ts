import { ADDITIONS } from '../versions/additions';
import * as milestones from '../versions/milestones';
import { KUBERNETES, type Commit, type Switch } from '../versions/switch';

// Found apart from the families, so that the page can list them without loading a controller.
const modules = import.meta.glob<Record<string, Switch>>(['./**/switches.ts', '../cloud/switches.ts'], { eager: true });

/** Every export of every `switches.ts`. */
export const SWITCHES: readonly Switch[] = Object.values(modules).flatMap((module) => Object.values(module));

export function switchNamed(name: string): Switch | undefined {
  return SWITCHES.find((candidate) => candidate.name === name);
}

/** Every commit that needs dates. */
export const COMMITS: readonly Commit[] = [
  ...SWITCHES.flatMap(({ changes }) => changes).filter(({ repo }) => repo !== KUBERNETES),
  ...ADDITIONS.flatMap(({ added, removed }) => [added ?? [], removed ?? []].flat()),
  ...Object.values(milestones),
];

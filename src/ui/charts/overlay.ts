import type { SwitchRead } from '../../cluster/why/reason';

/** All that one run does in one chart. */
export interface ChartUse {
  /** With the stages around them. */
  states: string[];
  /** By `arrowId`. */
  arrows: string[];
  switches: (SwitchRead & { state: string })[];
}

/** Which of two runs goes through a state, or along an arrow. */
export type Share = 'both' | 'ours' | 'theirs';

/** Two runs' ways through one chart. */
export interface Overlay {
  states: Map<string, Share>;
  arrows: Map<string, Share>;
  /** The switches that the two read with different values. */
  switches: { state: string; ours: SwitchRead; theirs: SwitchRead }[];
  /** The states at which the two differ, or from which they part. Those that only one goes through come first. */
  differing: string[];
}

const UNUSED: ChartUse = { states: [], arrows: [], switches: [] };

function shares(ours: string[], theirs: string[]): Map<string, Share> {
  const shareOf = (id: string): Share => (!theirs.includes(id) ? 'ours' : ours.includes(id) ? 'both' : 'theirs');
  return new Map([...ours, ...theirs].map((id) => [id, shareOf(id)]));
}

function unshared(among: Map<string, Share>): string[] {
  return [...among].flatMap(([id, share]) => (share === 'both' ? [] : id));
}

export function overlayOf(ours: ChartUse = UNUSED, theirs: ChartUse = UNUSED): Overlay {
  const [states, arrows] = [shares(ours.states, theirs.states), shares(ours.arrows, theirs.arrows)];
  const switches = ours.switches.flatMap((read) => {
    const others = theirs.switches.filter(({ name }) => name === read.name);
    const [other] = others;
    return other && others.every(({ switchValue }) => switchValue !== read.switchValue)
      ? [{ state: read.state, ours: read, theirs: other }]
      : [];
  });
  const sources = unshared(arrows).flatMap((id) => id.split(' ')[0] || []);
  const stages = new Set([...states.keys()].map((state) => state.replace(/\.?[^.]*$/, '')));
  const differing = [
    ...new Set([
      ...unshared(states).filter((state) => !stages.has(state)),
      ...sources,
      ...switches.map(({ state }) => state),
    ]),
  ];
  return { states, arrows, switches, differing };
}

/** An arrow between stages stands for several transitions. */
export function shareOf(lights: readonly string[], { arrows }: Overlay): Share | undefined {
  const found = new Set(lights.flatMap((id) => arrows.get(id) ?? []));
  return found.size > 1 ? 'both' : [...found][0];
}

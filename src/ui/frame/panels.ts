import { MediaQuery } from 'svelte/reactivity';
import type { Session } from '../session/session.svelte';
import type { Panel } from './extension';
import { PANELS } from './registry';

const phone = new MediaQuery('max-width: 48rem');

/** There is an expected and an actual to compare, and the reader did not cause it. */
function hasVerdict({ scenario, run, canUndo }: Session): boolean {
  return (
    scenario.category === 'bug' || (!canUndo && !!run?.steps.some(({ held, surprise }) => held === false || surprise))
  );
}

/** On a phone a bug begins with its verdict and its stage, and the rest of its heading follows them. */
export function verdictLeads(session: Session): boolean {
  const { category = 'bug' } = session.scenario;
  return phone.current && category === 'bug' && hasVerdict(session);
}

/** A link's selection is explained, and a verdict opens the story. */
function byDefault(session: Session, place: Panel['place']): string | undefined {
  const explainer = PANELS.find((panel) => panel.opensOnSelection && panel.place === place);
  if (explainer && session.selection && !session.picked) return explainer.id;
  return place === 'side' && hasVerdict(session) ? 'story' : undefined;
}

export function openPanel(session: Session, place: Panel['place']): Panel | undefined {
  const id = session.params[place] ?? byDefault(session, place);
  return session.run && PANELS.find((panel) => panel.id === id && panel.place === place);
}

export function togglePanel(session: Session, { id, place }: Panel): void {
  const closed = byDefault(session, place) && 'none';
  session.setParam(place, openPanel(session, place)?.id === id ? closed : id);
}

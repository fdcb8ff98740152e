import type { Session } from '../session/session.svelte';
import type { Panel } from './extension';
import { PANELS } from './registry';

/**
 * A link's selection is explained. The story opens by itself where there is an expected and an actual to compare,
 * unless the reader caused it.
 */
function byDefault({ scenario, run, canUndo, selection, picked }: Session, place: Panel['place']): string | undefined {
  const explainer = PANELS.find((panel) => panel.opensOnSelection && panel.place === place);
  if (explainer && selection && !picked) return explainer.id;
  const broken =
    scenario.category === 'bug' || (!canUndo && run?.steps.some(({ held, surprise }) => held === false || surprise));
  return place === 'side' && broken ? 'story' : undefined;
}

export function openPanel(session: Session, place: Panel['place']): Panel | undefined {
  const id = session.params[place] ?? byDefault(session, place);
  return session.run && PANELS.find((panel) => panel.id === id && panel.place === place);
}

export function togglePanel(session: Session, { id, place }: Panel): void {
  const closed = byDefault(session, place) && 'none';
  session.setParam(place, openPanel(session, place)?.id === id ? closed : id);
}

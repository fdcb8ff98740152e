import { untrack } from 'svelte';
import type { Keyframe } from '../player/keyframe';
import type * as playbackQueries from '../player/playback.query';
import { compareMoments } from '../session/moment';
import { Session } from '../session/session.svelte';
import { watchQuery, type Watched } from '../session/watch.svelte';
import type { RunSummary } from '../worker/summary';
import type * as compareQueries from './compare.query';
import { widened } from './widened';

/** The link parameter that names the other run. */
export const RIVAL_PARAM = 'versus';

/** A second run that follows a session's playhead. Make it while a component is set up. */
export class Pair {
  readonly other: Session;
  readonly choices: Watched<ReturnType<typeof compareQueries.rivalsOf>>;
  private readonly answer: Watched<{ of: RunSummary; pairing: compareQueries.Pairing | undefined }>;

  constructor(session: Session) {
    const other = (this.other = new Session(session.simulator));
    const queries = session.queries<typeof compareQueries>();
    // Widening replaces the run but keeps its steps, so they tell when the run is really another.
    const steps = $derived(session.run?.partial ? undefined : session.run?.steps);
    const rival = $derived(session.params[RIVAL_PARAM]);
    this.choices = watchQuery(queries.rivalsOf, (): [string | undefined] | undefined => steps && [rival]);
    this.answer = watchQuery(
      async (of: RunSummary) => ({ of, pairing: await queries.pairWith(other.slot, of.keyframes) }),
      (): [RunSummary] | undefined => (other.run && !other.run.partial ? [other.run] : undefined),
    );
    $effect(() => {
      const draft = this.choices.current?.draft;
      if (draft) void untrack(() => other.open(draft));
    });
    $effect(() => this.widen(session, this.pairing?.keyframes));
    this.follow(session);
    $effect(() => (): void => other.dispose());
  }

  /** Undefined while the two are being compared. */
  get pairing(): compareQueries.Pairing | undefined {
    const { current } = this.answer;
    return current?.of === this.other.run && !this.other.runner.computing ? current?.pairing : undefined;
  }

  /** Returns how to undo it. */
  private widen(session: Session, keyframes: Keyframe[] | undefined): (() => void) | undefined {
    const run = untrack(() => session.run);
    if (!run || !keyframes) return undefined;
    const wide = (session.run = widened(run, keyframes));
    return (): void => {
      // A teardown sees state as it was before the change that caused it, so this waits until that is over.
      queueMicrotask(() => {
        if (session.run !== wide) return;
        session.run = run;
        session.seek(session.moment);
      });
    };
  }

  private follow(session: Session): void {
    const { other } = this;
    const moment = other.watch(other.queries<typeof playbackQueries>().momentAt, (): [number] => [session.moment.atMs]);
    $effect(() => {
      const atOpening = session.run && compareMoments(session.moment, session.run.opening) === 0;
      other.moment = (atOpening ? other.run?.opening : moment.current) ?? untrack(() => other.moment);
      other.player.scrubbing = session.player.scrubbing;
      other.player.speed = session.player.speed;
    });
  }
}

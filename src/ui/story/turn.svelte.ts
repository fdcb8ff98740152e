import { compareMoments } from '../session/moment';
import type { SessionState } from '../session/state';
import type * as turnQueries from './turn.query';

interface Host extends SessionState {
  readonly player: { readonly playing: boolean };
}

/** The wrong turn of a session's run. It takes further runs to find, so it is looked for only on demand. */
export class Turn {
  /** The playhead will go there, once it is found. */
  awaited = $state(false);
  /** A comparison replaces the run but keeps its steps, so they tell which run this is of. */
  private found = $state.raw<{ steps: unknown; turn: turnQueries.ShownTurn | undefined }>();
  private visits = 0;

  constructor(private readonly session: Host) {}

  get known(): boolean {
    return !!this.found && this.found.steps === this.session.run?.steps;
  }

  get current(): turnQueries.ShownTurn | undefined {
    return this.known ? this.found?.turn : undefined;
  }

  /** The turn, while the playhead stands on it. */
  get here(): turnQueries.ShownTurn | undefined {
    const { current } = this;
    return current && compareMoments(current.moment, this.session.moment) === 0 ? current : undefined;
  }

  async find(): Promise<void> {
    const { session } = this;
    const { run } = session;
    if (!run || run.partial || this.known) return;
    // The run is of use without it.
    const turn = await session
      .queries<typeof turnQueries>()
      .shownTurn()
      .catch(() => undefined);
    if (session.run?.steps === run.steps) this.found = { steps: run.steps, turn };
  }

  /** Moves the playhead there, unless the reader moves it first. Without a switch to blame, no write is known to be wrong. */
  async visit(): Promise<void> {
    const { session } = this;
    const [from, visit] = [session.moment, ++this.visits];
    this.awaited = true;
    await this.find();
    if (visit !== this.visits) return;
    if (this.current?.switch && session.moment === from && !session.player.playing) session.seek(this.current.moment);
    this.awaited = false;
  }
}

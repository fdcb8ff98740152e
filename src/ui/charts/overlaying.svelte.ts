import { untrack } from 'svelte';
import type * as compareQueries from '../compare/compare.query';
import { Session } from '../session/session.svelte';
import type { Watched } from '../session/watch.svelte';
import { overlayOf, type ChartUse, type Overlay } from './overlay';
import type * as overlayQueries from './overlay.query';

type Uses = Watched<Record<string, ChartUse>>;

/** A second run, to lay over the charts of a session's. Make it while a component is set up. */
export class Overlaying {
  readonly choices: Watched<ReturnType<typeof compareQueries.rivalsOf>>;
  private readonly other: Session;
  private readonly uses: Uses[];

  constructor(private readonly session: Session) {
    const other = (this.other = new Session(session.simulator));
    this.choices = session.watch(
      session.queries<typeof compareQueries>().rivalsOf,
      (): [string | undefined] | undefined => (session.run?.partial ? undefined : [this.rival]),
    );
    this.uses = [session, other].map((own) =>
      own.watch(own.queries<typeof overlayQueries>().chartUses, (): [] | undefined =>
        this.rival && !own.run?.partial ? [] : undefined,
      ),
    );
    $effect(() => {
      const { chosen, draft } = this.choices.current ?? {};
      if (draft && chosen?.id === this.rival) void untrack(() => other.open(draft, 0));
    });
    $effect(() => (): void => other.dispose());
  }

  /** As side by side names the other run. */
  get rival(): string | undefined {
    return this.session.params.overlay;
  }

  set rival(id: string | undefined) {
    this.session.setParam('overlay', id);
  }

  get error(): string | undefined {
    return this.rival && (this.choices.error ?? this.other.failure?.title);
  }

  /** Undefined without another run, and until it is computed. */
  of(chart: string): Overlay | undefined {
    const [ours, theirs] = this.uses.map(({ current }) => current);
    const ready = this.rival && this.choices.current?.chosen.id === this.rival && !this.other.runner.computing;
    return ready && ours && theirs && !this.error ? overlayOf(ours[chart], theirs[chart]) : undefined;
  }
}

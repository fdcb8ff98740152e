import type { RunSummary } from '../worker/summary';
import type * as linkQueries from './link.query';
import type * as linkTasks from './link.task';
import { compareMoments, type Moment } from './moment';
import type { Session } from './session.svelte';

/** What the page opens on, without a link. */
export const HOME = 'rolling-update';

const QUIET_MS = 250;
/** Browsers refuse an address much longer than this. */
const LONGEST_ADDRESS = 1_000_000;

/** The whole link to what the page shows. `params` replace the page's own; undefined leaves one out. */
export async function linkTo(
  session: Session,
  params: Record<string, string | undefined> = {},
  moment: Moment = session.moment,
): Promise<string> {
  const all = Object.entries({ ...session.params, select: session.selection, ...params });
  const given = Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== undefined));
  const fragment = await session.queries<typeof linkQueries>().fragmentAt(moment, given);
  return location.href.replace(/#.*/, '') + fragment;
}

/** Keeps the session and the address bar in step, both ways. Make it while a component is set up. */
export class Address {
  /** The run of a link whose trace hash is no longer the one that it was made with. */
  changedRun = $state.raw<RunSummary>();
  /** A link is being opened. */
  opening = $state(true);

  constructor(private readonly session: Session) {
    void this.open();
    // While playing, the playhead is left out, so that its every frame does not put off the writing of an edit.
    const resting = $derived(session.player.playing ? undefined : session.moment);
    $effect(() => {
      const { run, params, selection, failure, canUndo } = session;
      // A damaged link stays in the address bar, and so does a bare address until something changes.
      if (!run || failure || this.opening || session.runner.computing) return;
      const moved = resting && compareMoments(resting, run.opening) !== 0;
      if (!location.hash && !moved && !canUndo && !selection && Object.keys(params).length === 0) return;
      const timer = setTimeout((): void => void this.write(), QUIET_MS);
      return (): void => clearTimeout(timer);
    });
  }

  readonly acceptChange = (): void => (this.changedRun = undefined);

  async open(): Promise<void> {
    const { session } = this;
    const { hash } = location;
    this.opening = true;
    session.player.pause();
    try {
      const link = await session.tasks<typeof linkTasks>().readLink(hash.length > 1 ? hash : `#scenario=${HOME}`);
      const { select, write, ...params } = link.extra ?? {};
      const { playheadMs: atMs, traceHash } = link;
      const exact = (run: RunSummary): Moment => ({
        atMs: atMs ?? 0,
        writeCount: run.start.writeCount + Number(write),
      });
      const landing = (run: RunSummary): Moment | number =>
        atMs === undefined
          ? run.opening
          : /^\d+$/.test(write ?? '') && (traceHash ?? run.traceHash) === run.traceHash
            ? exact(run)
            : atMs;
      if (!(await session.open(link, landing, atMs))) return;
      [session.params, session.selection, session.pageView] = [params, select, undefined];
      if (traceHash) void this.compareHash(traceHash);
    } catch (error) {
      session.fail('This link could not be opened', error);
    } finally {
      if (location.hash === hash) this.opening = false;
    }
  }

  private async compareHash(linked: string): Promise<void> {
    const { session } = this;
    const { scenario, variant } = session;
    await session.runner.finished();
    const { run } = session;
    const same = session.scenario === scenario && session.variant === variant;
    if (same && run?.traceHash && run.traceHash !== linked) this.changedRun = run;
  }

  private async write(): Promise<void> {
    const before = location.hash;
    const link = await linkTo(this.session).catch((): undefined => undefined);
    if (link && !this.opening && location.hash === before)
      history.replaceState(null, '', link.length > LONGEST_ADDRESS ? location.pathname : link);
  }
}

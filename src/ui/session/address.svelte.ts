import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { ScenarioDocument } from '../document/document.svelte';
import { keepDocument, recallDocument } from '../document/tab';
import type { RunSummary } from '../worker/summary';
import {
  copyEntry,
  currentEntry,
  entryFor,
  restoreEntryAfterReload,
  sameScene,
  type Entry,
  type Scene,
} from './entries';
import type * as linkQueries from './link.query';
import type * as linkTasks from './link.task';
import { compareMoments, type Moment } from './moment';
import type { Session } from './session.svelte';

/** What the page opens on, without a link. */
export const HOME = 'rolling-update';

/** Browsers refuse to change the address many times a second. */
const GAP_MS = { resting: 250, playing: 2000 };
/** Browsers refuse an address much longer than this. */
const LONGEST_ADDRESS = 1_000_000;

type Params = Record<string, string | undefined>;

function given(params: Params): Record<string, string> {
  return Object.fromEntries(
    Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

/** The whole link to what the page shows, once it shows every change. `params` replace the page's own; undefined leaves one out. */
export async function linkTo(session: Session, params: Params = {}, moment?: Moment): Promise<string> {
  await session.caughtUp();
  return linkNow(session, params, moment);
}

async function linkNow(session: Session, params: Params = {}, moment: Moment = session.moment): Promise<string> {
  const extra = given({ ...session.params, select: session.selection, ...params });
  const { scenario, variant } = session.wanted;
  const { atMs, write } = session.place;
  // A moment that the run has not reached is known only by its time.
  const fragment = await (write === undefined
    ? session.tasks<typeof linkTasks>().linkFragment({ scenario, variant, playheadMs: atMs, extra })
    : session.queries<typeof linkQueries>().fragmentAt(moment, extra));
  return location.href.replace(/#.*/, '') + fragment;
}

/** Keeps the session in step with the address bar and with Back and Forward. Make it while a component is set up. */
export class Address {
  /** The run of a link whose trace hash is no longer the one that it was made with. */
  changedRun = $state.raw<RunSummary>();
  /** A link is being opened. */
  opening = $state(true);
  /** Undefined while the address is a link that has not been opened. */
  private entry = $state.raw<Entry>();
  private arrivals = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private dueMs = Infinity;
  private written: { run: unknown; wanted: unknown } | undefined;

  /** `onArrival` is called when Back, Forward or a link has led to another document. */
  constructor(
    private readonly session: Session,
    onArrival: () => void,
  ) {
    restoreEntryAfterReload();
    void this.arrive();
    $effect(() => copyEntry(this.entry));
    $effect(() => on(window, 'popstate', () => void this.arrive().then((another) => another && onArrival())));
    $effect(() => on(window, 'pagehide', () => this.keepPlace()));
    $effect(() => {
      // A damaged link stays in the address bar.
      if (!session.run || this.opening || (session.failure && !this.entry)) return;
      const { scene } = this;
      untrack(() => this.record(scene));
    });
    $effect(() => {
      const { run, params, selection, canUndo, moment, wanted, player } = session;
      if (!run || !wanted || !this.entry || this.opening) return;
      // A bare address stays until something changes.
      const untouched = !canUndo && !selection && compareMoments(moment, run.opening) === 0;
      if (!location.hash && untouched && !session.document.isWork(wanted) && Object.keys(params).length === 0) return;
      this.writeSoon(player.playing);
    });
  }

  readonly acceptChange = (): void => (this.changedRun = undefined);

  private get scene(): Scene {
    const { document, result, pageView, params } = this.session;
    return { document: document.data.id, result: !!result, page: pageView, view: params.view };
  }

  private record(scene: Scene): void {
    if (this.entry && sameScene(this.entry.scene, scene)) return;
    const { entry, push } = entryFor(scene, this.entry);
    if (push) history.pushState(entry, '');
    else history.replaceState(entry, '');
    this.entry = entry;
  }

  private keepPlace(): void {
    const { document, place, run } = this.session;
    if (!run) return;
    document.update({ place });
    keepDocument(document);
  }

  /** Shows what the browser's current entry stands for. Tells whether that is another document. */
  private async arrive(): Promise<boolean> {
    const { session, entry: left } = this;
    const entry = (this.entry = currentEntry());
    if (entry && entry.scene.document === session.document.data.id && !this.opening) {
      // A dialog that was closed leaves an entry with nothing to show for it.
      if (left && sameScene(left.scene, entry.scene)) history.go(Math.sign(entry.order - left.order) || -1);
      else this.showScene(entry.scene);
      return false;
    }
    const arrival = ++this.arrivals;
    this.opening = true;
    session.player.pause();
    this.keepPlace();
    const document = entry && recallDocument(entry.scene.document);
    if (!(document && (await this.reopen(document, entry.scene))) && arrival === this.arrivals) {
      this.entry = undefined;
      await this.openLink(arrival);
    }
    if (arrival === this.arrivals) this.opening = false;
    return true;
  }

  private showScene({ result, page, view }: Scene): void {
    const { session } = this;
    const { data } = session.document;
    session.pageView = page;
    session.setParam('view', view);
    if (session.result && !result) void session.leaveResult();
    if (!session.result && result && data.result) void session.lookAt(data.result.scenario);
  }

  private reopen(document: ScenarioDocument, { result, page, view }: Scene): Promise<boolean> {
    const { place, result: last } = document.data;
    const params = given({ ...place?.params, view });
    return this.session.enter(document, { ...place, params, pageView: page }, result ? last : undefined);
  }

  private async openLink(arrival: number): Promise<void> {
    const { session } = this;
    const { hash } = location;
    try {
      const link = await session.tasks<typeof linkTasks>().readLink(hash.length > 1 ? hash : `#scenario=${HOME}`);
      if (arrival !== this.arrivals) return;
      const { scenario, variant, playheadMs: atMs, traceHash, extra: { select, write = '', ...params } = {} } = link;
      const place = {
        atMs,
        write: /^\d+$/.test(write) ? Number(write) : undefined,
        traceHash,
        selection: select,
        params,
      };
      const document = ScenarioDocument.of({ scenario, variant }, scenario);
      const ran = await session.enter(document, place);
      if (ran && traceHash) void this.compareHash(traceHash);
    } catch (error) {
      session.fail('This link could not be opened', error);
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

  /** Changes that keep coming, as in playback, do not put the writing off. */
  private writeSoon(playing: boolean): void {
    const { run, wanted } = this.session;
    const onlyTime = playing && this.written?.run === run && this.written?.wanted === wanted;
    const dueMs = performance.now() + (onlyTime ? GAP_MS.playing : GAP_MS.resting);
    if (dueMs >= this.dueMs) return;
    clearTimeout(this.timer);
    this.dueMs = dueMs;
    this.timer = setTimeout(() => void this.write(), dueMs - performance.now());
  }

  private async write(): Promise<void> {
    const { entry, session } = this;
    [this.dueMs, this.written] = [Infinity, { run: session.run, wanted: session.wanted }];
    const link = await linkNow(session).catch(() => undefined);
    if (link && entry && entry === this.entry && !this.opening && currentEntry())
      history.replaceState(entry, '', link.length > LONGEST_ADDRESS ? location.pathname : link);
  }
}

import drawings from 'virtual:chart-drawings';
import type { Moment } from '../session/moment';
import type { Session } from '../session/session.svelte';
import type { Watched } from '../session/watch.svelte';
import type * as chartQueries from './charts.query';
import type { Drawing } from './drawing';
import type { ChartChoice, ChartMoment } from './lit-path';
import type { Overlay } from './overlay';
import { Overlaying } from './overlaying.svelte';

/** The chart on show and its reconcile at the playhead. Make it while a component is set up. */
export class Following {
  readonly overlaying: Overlaying;
  readonly overlay: Overlay | undefined;
  private readonly answer: Watched<ChartMoment>;
  /** Reconciles can share a millisecond, so stepping through them names one for as long as the playhead stays. */
  private pin = $state.raw<{ chart?: string; number: number; atMs: number }>();

  constructor(private readonly session: Session) {
    this.answer = session.watch(session.queries<typeof chartQueries>().chartAt, (): [Moment, ChartChoice] => {
      const { moment, selection, player } = session;
      const pinned = this.pin?.atMs === moment.atMs && this.pin.chart === this.chosen ? this.pin.number : undefined;
      const { reconcile, stage, did, switch: faulty } = session.turn.here ?? {};
      const turn = reconcile && { reconcile: reconcile.index, stage, decision: did?.text, wrong: !!faulty };
      return [moment, { chart: this.chosen, selection, pinned, exact: player.exact, turn }];
    });
    this.overlaying = new Overlaying(session);
    this.overlay = $derived(this.drawing && this.overlaying.of(this.drawing.id));
  }

  /** The chart that the reader picked; undefined while it follows the action. */
  get chosen(): string | undefined {
    return drawings.find(({ id }) => id === this.session.params.chart)?.id;
  }

  set chosen(chart: string | undefined) {
    this.session.setParam('chart', chart);
  }

  get now(): ChartMoment | undefined {
    return this.answer.current;
  }

  get drawing(): Drawing | undefined {
    const { now } = this;
    return now && (drawings.find(({ id }) => id === (now.chart ?? now.running[0])) ?? drawings[0]);
  }

  /** The selection's charts, those that run here, and the rest, each under a heading. */
  get groups(): [string, Drawing[]][] {
    const { selected = [], running = [] } = this.now ?? {};
    const others = drawings.filter(({ id }) => !selected.includes(id));
    const groups: [string, Drawing[]][] = [
      ['Of the selection', selected.flatMap((own) => drawings.filter(({ id }) => id === own))],
      ['In this run', others.filter(({ id }) => running.includes(id))],
      ['Not in this run', others.filter(({ id }) => !running.includes(id))],
    ];
    return groups.filter(([, members]) => members.length > 0);
  }

  async step(to: 'previous' | 'next'): Promise<void> {
    const reconcile = this.now?.[to];
    if (!reconcile) return;
    this.chosen = this.now?.chart;
    this.pin = { chart: this.chosen, number: reconcile.number, atMs: reconcile.endMs };
    await this.session.seekMs(reconcile.endMs);
  }
}

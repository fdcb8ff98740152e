import { createActor, type AnyActorRef } from 'xstate';
import type { Action, Chart, ChartHost, Guard } from './chart';
import type { Reconcile } from './reconcile';
import { withVerdict } from './visit';

/** One long-lived XState actor. A reconcile lasts from an event until the chart rests with no call outstanding. */
export class ChartActor<W> implements ChartHost<W> {
  state: string;
  private reconcile: Reconcile | undefined;
  private readonly actor: AnyActorRef;
  private crash: unknown;

  constructor(
    readonly chart: Chart<W>,
    public work: W,
    private readonly onRest: (reconcile: Reconcile) => void,
  ) {
    this.state = chart.initial;
    this.actor = createActor(chart.machine);
    // XState keeps an action's exception to itself. It is a defect of ours, so `deliver` throws it on.
    this.actor.subscribe({ error: (error: unknown): void => void (this.crash = error) });
    this.actor.start();
  }

  get busy(): boolean {
    return this.reconcile !== undefined;
  }

  /** Sends an event from outside. If the chart is waiting for a call or a sleep, the event joins that reconcile. */
  send(event: string, newPass: () => Reconcile): void {
    if (!this.chart.states[this.state]?.on?.[event]) return;
    if (!this.reconcile) {
      this.reconcile = newPass();
      this.reconcile.begin(this.state, (reply): void => this.deliver(reply));
    }
    this.deliver(event);
  }

  /** Drops the half-done reconcile, as a crash does. */
  stop(): void {
    this.reconcile?.abandon();
    this.reconcile = undefined;
    this.actor.stop();
  }

  enter(state: string, action: Action<W> | undefined): void {
    this.state = state;
    if (!this.reconcile) return;
    this.reconcile.enter(state);
    action?.(this.work, this.reconcile);
  }

  test(name: string, guard: Guard<W>): boolean {
    const reconcile = this.reconcile as Reconcile;
    const verdict = guard(this.work, reconcile);
    reconcile.visit.guards = withVerdict(reconcile.visit.guards, name, verdict);
    return typeof verdict === 'boolean' ? verdict : verdict.held;
  }

  private deliver(first: string): void {
    const reconcile = this.reconcile as Reconcile;
    for (let event: string | undefined = first; event; event = this.eventWithoutCall(reconcile)) {
      const from = reconcile.visit;
      this.actor.send({ type: event, host: this });
      if (this.crash) throw this.crash;
      if (reconcile.visit === from) break;
      from.event = event;
    }
    if (reconcile.waiting) return;
    this.reconcile = undefined;
    reconcile.end();
    this.onRest(reconcile);
  }

  private eventWithoutCall(reconcile: Reconcile): string | undefined {
    if (reconcile.waiting || !this.chart.states[this.state]?.on?.ok) return undefined;
    return reconcile.failedHere ? 'failed' : 'ok';
  }
}

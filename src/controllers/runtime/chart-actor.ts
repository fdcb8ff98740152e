import { createActor, type AnyActorRef } from 'xstate';
import type { Action, Chart, ChartHost, Guard } from './chart';
import type { Pass } from './pass';
import { withVerdict } from './visit';

/** One long-lived XState actor. A pass lasts from an event until the chart rests with no call outstanding. */
export class ChartActor<W> implements ChartHost<W> {
  state: string;
  private pass: Pass | undefined;
  private readonly actor: AnyActorRef;
  private crash: unknown;

  constructor(
    readonly chart: Chart<W>,
    public work: W,
    private readonly onRest: (pass: Pass) => void,
  ) {
    this.state = chart.initial;
    this.actor = createActor(chart.machine);
    // XState keeps an action's exception to itself. It is a defect of ours, so `deliver` throws it on.
    this.actor.subscribe({ error: (error: unknown): void => void (this.crash = error) });
    this.actor.start();
  }

  get busy(): boolean {
    return this.pass !== undefined;
  }

  /** Sends an event from outside. If the chart is waiting for a call or a sleep, the event joins that pass. */
  send(event: string, newPass: () => Pass): void {
    if (!this.chart.states[this.state]?.on?.[event]) return;
    if (!this.pass) {
      this.pass = newPass();
      this.pass.begin(this.state, (reply): void => this.deliver(reply));
    }
    this.deliver(event);
  }

  /** Drops the half-done pass, as a crash does. */
  stop(): void {
    this.pass?.abandon();
    this.pass = undefined;
    this.actor.stop();
  }

  enter(state: string, action: Action<W> | undefined): void {
    this.state = state;
    if (!this.pass) return;
    this.pass.enter(state);
    action?.(this.work, this.pass);
  }

  test(name: string, guard: Guard<W>): boolean {
    const pass = this.pass as Pass;
    const verdict = guard(this.work, pass);
    pass.visit.guards = withVerdict(pass.visit.guards, name, verdict);
    return typeof verdict === 'boolean' ? verdict : verdict.held;
  }

  private deliver(first: string): void {
    const pass = this.pass as Pass;
    for (let event: string | undefined = first; event; event = this.eventWithoutCall(pass)) {
      const from = pass.visit;
      this.actor.send({ type: event, host: this });
      if (this.crash) throw this.crash;
      if (pass.visit === from) break;
      from.event = event;
    }
    if (pass.waiting) return;
    this.pass = undefined;
    pass.end();
    this.onRest(pass);
  }

  private eventWithoutCall(pass: Pass): string | undefined {
    if (pass.waiting || !this.chart.states[this.state]?.on?.ok) return undefined;
    return pass.failedHere ? 'failed' : 'ok';
  }
}

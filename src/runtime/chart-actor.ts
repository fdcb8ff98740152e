import { createActor, pathToStateValue, type AnyActorRef } from 'xstate';
import type { Chart, ChartContext } from './chart';
import type { Reconcile } from './reconcile';
import { recordingOf, type Recording } from './recording';

/** One long-lived XState actor. A reconcile lasts from an event until the chart rests with no call outstanding. */
export class ChartActor<W> {
  readonly id: string;
  private readonly recording: Recording;
  private actor: AnyActorRef | undefined;
  private restingState: string;
  private reconcile: Reconcile | undefined;
  private crash: unknown;

  constructor(
    chart: Chart<W>,
    public work: W,
    private readonly onRest?: (reconcile: Reconcile) => void,
  ) {
    this.id = chart.id;
    this.recording = recordingOf(chart);
    this.restingState = this.recording.initial;
  }

  get busy(): boolean {
    return this.reconcile !== undefined;
  }

  /** The path of its atomic state. */
  get state(): string {
    return this.reconcile?.visit.state ?? this.restingState;
  }

  get atStart(): boolean {
    return this.state === this.recording.initial;
  }

  /** Sends an event from outside. If the chart is waiting for a call or a sleep, the event joins that reconcile. */
  send(event: string, newReconcile: () => Reconcile): void {
    if (!this.handles(event)) return;
    this.deliver(event, this.reconcile ?? this.begin(newReconcile()));
  }

  /** For a chart whose root handles the event, and so goes the same way from any state: its path begins at the first. */
  rewind(work: W): void {
    this.work = work;
    this.restingState = this.recording.initial;
  }

  /** Drops the half-done reconcile, as a crash does. */
  stop(): void {
    this.reconcile?.abandon();
    this.rest();
    this.actor?.stop();
  }

  /** For a checkpoint: gives up the XState actor, of which at rest only its state matters. False if it is busy. */
  shed(): boolean {
    if (!this.busy) this.actor = undefined;
    return !this.busy;
  }

  private get running(): AnyActorRef {
    if (this.actor) return this.actor;
    const { machine, initial } = this.recording;
    const value = pathToStateValue(this.restingState.split('.'));
    const snapshot = this.restingState === initial ? undefined : machine.resolveState({ value, context: {} });
    const actor = createActor(machine, { snapshot });
    // XState keeps an action's exception to itself. It is a defect of ours, so `deliver` throws it on.
    actor.subscribe({ error: (error) => void (this.crash = error) });
    return (this.actor = actor.start());
  }

  private handles(event: string): boolean {
    return this.recording.events.get(this.state)?.has(event) ?? false;
  }

  private begin(reconcile: Reconcile): Reconcile {
    const context: ChartContext<W> = this.running.getSnapshot().context;
    context.work = this.work;
    context.reconcile = reconcile;
    reconcile.begin(this.restingState, (reply) => this.deliver(reply, reconcile));
    return (this.reconcile = reconcile);
  }

  private deliver(first: string, reconcile: Reconcile): void {
    for (let event: string | undefined = first; event; event = this.eventWithoutCall(reconcile)) {
      const from = reconcile.visit;
      this.running.send({ type: event });
      if (this.crash) throw this.crash;
      if (reconcile.visit === from) break;
    }
    if (reconcile.waiting) return;
    this.rest();
    reconcile.end();
    this.onRest?.(reconcile);
  }

  /** A state that found nothing to send gets its reply at once. */
  private eventWithoutCall(reconcile: Reconcile): string | undefined {
    if (reconcile.waiting || !this.handles('ok')) return undefined;
    return reconcile.failedHere ? 'failed' : 'ok';
  }

  private rest(): void {
    this.restingState = this.state;
    this.reconcile = undefined;
  }
}

<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import Shapes from '@lucide/svelte/icons/shapes';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { prefersReducedMotion } from 'svelte/motion';
  import type { Key } from '../../api/key';
  import type { Scenario } from '../../scenario/format';
  import { placeUnder } from '../kit/place';
  import type { Moment } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import Drawing from './Drawing.svelte';
  import { withPlainMarks } from './model/plain-marks';
  import { unpack, type Unpacked } from './model/transfer';
  import type { Offer, StageModel } from './model/types';
  import { offerAfter } from './offers/scale';
  import { prepareForClicks } from './prepare.svelte';
  import type * as stageQueries from './stage.query';

  /** A stage that is `watchOnly` has no buttons, as when two runs are compared. */
  const { session, watchOnly = false }: { session: Session; watchOnly?: boolean } = $props();

  /** Beside a chart, the state that acts lights up for this long before its effect is drawn. */
  const CAUSE_FIRST_MS = 250;
  const own = untrack(() => session);
  const queries = own.queries<typeof stageQueries>();
  let drawing = $state<ReturnType<typeof Drawing>>();
  const formatsId = $props.id();
  let formats = $state<HTMLElement>();
  /** The scenarios that the buttons were made from. A quick click comes before the one before it is drawn. */
  const drawn: { model?: Scenario; bar?: Scenario } = {};
  let held: Unpacked | undefined;
  let heldAtMs = 0;
  let asked: { moment: Moment; run: unknown } | undefined;

  /** While only the clock moves, the model that is here still holds, and the worker is left alone. */
  const moment = $derived.by((): Moment => {
    const { moment: now, run } = session;
    const shown = untrack(() => model.current);
    if (!asked || asked.run !== run || !holdsAt(shown, now) || !holdsAt(shown, asked.moment))
      asked = { moment: now, run };
    return asked.moment;
  });
  const model: { current?: StageModel; error?: string } = own.watch(modelAt, (): [Moment] => [moment]);
  const offeredAt = $derived(session.player.racing ? session.player.glimpsed : moment);
  const offers = own.watch(offersAt, (): [Moment, Key | undefined] | undefined =>
    watchOnly ? undefined : [offeredAt, session.selection],
  );
  /** A model that is about to be replaced keeps its time, so that it is not drawn once more. */
  const nowMs = $derived.by(() => {
    if (holdsAt(model.current, session.moment)) heldAtMs = session.moment.atMs;
    return heldAtMs;
  });
  const selected = $derived(offers.current?.selected);

  const animate = $derived(!session.player.scrubbing && !session.player.racing);
  const chartLeads = $derived(animate && session.params.side === 'chart' && !prefersReducedMotion.current);

  /** Whoever only watches is spared the work. */
  let touched = $state(false);
  prepareForClicks(own, () => touched && !watchOnly);

  function holdsAt(shown: StageModel | undefined, { atMs, writeCount }: Moment): boolean {
    return shown?.writeCount === writeCount && atMs >= shown.spanMs[0] && atMs < shown.spanMs[1];
  }

  async function modelAt(at: Moment): Promise<StageModel> {
    const { scenario } = own;
    const before = held?.model.change;
    held = unpack(await queries.stageAt(at, held?.serial), held);
    if (chartLeads && before && held.model.change?.atMs !== before.atMs)
      await new Promise((resolve) => setTimeout(resolve, CAUSE_FIRST_MS));
    drawn.model = scenario;
    heldAtMs = at.atMs;
    return held.model;
  }

  async function offersAt(at: Moment, selection: Key | undefined): ReturnType<typeof queries.stageOffersAt> {
    const { scenario } = own;
    const found = await queries.stageOffersAt(at, selection);
    drawn.bar = scenario;
    return found;
  }

  function take(offer: Offer, seen: Scenario | undefined): void {
    const meant = offerAfter(offer, session.wanted.scenario.actions?.slice(seen?.actions?.length) ?? []);
    if (meant) void session.act({ run: meant.run, say: meant.say });
  }

  function save(format: 'svg' | 'png'): void {
    formats?.hidePopover();
    void drawing?.save(format, 'machine-playground-stage');
  }
</script>

<section
  class="stage"
  role={watchOnly ? 'group' : undefined}
  aria-label="Stage"
  onpointerenter={() => (touched = true)}
  onfocusin={() => (touched = true)}
  data-writes={model.current?.writeCount}
  data-drawn={model.current?.writeCount === session.moment.writeCount}
>
  {#if model.error}<p class="callout alarm" role="alert">The stage could not be drawn: {model.error}</p>{/if}
  {#if model.current}
    <Drawing
      bind:this={drawing}
      model={session.quiz.keepsSecret ? withPlainMarks(model.current) : model.current}
      {nowMs}
      {animate}
      playing={session.player.playing}
      calm={session.scenario.category === 'lesson'}
      framed={session.pageView === 'embed'}
      selection={session.selection}
      highlighted={session.highlighted}
      onSelect={(key) => (session.selection = key)}
      onOffer={watchOnly ? undefined : (offer) => take(offer, drawn.model)}
    />
  {/if}
  {#if !watchOnly}
    <div class="bar">
      <div class="offers" role="group" aria-label={selected ? `Act on ${selected.name}` : 'Act on the cluster'}>
        {#if selected}
          <button
            class="button small chosen"
            aria-label="Deselect {selected.name}"
            title="{selected.kind} {selected.name}"
            onclick={() => (session.selection = undefined)}
          >
            <span>{selected.name}</span><X size="1em" />
          </button>
        {/if}
        {#each selected?.offers ?? offers.current?.cluster ?? [] as offer (offer.id)}
          <button
            class={['button small', { danger: offer.id === 'delete' }]}
            title={offer.say}
            onclick={() => take(offer, drawn.bar)}
          >
            {offer.label}
          </button>
        {/each}
        {#if !selected}<span class="muted hint">Select a machine or a set for more.</span>{/if}
      </div>
      <button class="button small quiet" onclick={() => session.setParam('view', 'legend')}>
        <Shapes size="1.1em" />Legend
      </button>
      <button
        class="button small quiet icon"
        aria-label="Save the stage as a picture"
        title="Save as a picture"
        popovertarget={formatsId}
        onclick={({ currentTarget }) => requestAnimationFrame(() => formats && placeUnder(formats, currentTarget))}
      >
        <ImageDown size="1.2em" />
      </button>
      <div bind:this={formats} id={formatsId} class="popover formats" popover>
        <button class="button" onclick={() => save('svg')}>Save as SVG</button>
        <button class="button" onclick={() => save('png')}>Save as PNG</button>
      </div>
    </div>
  {/if}
</section>

<style>
  .stage {
    display: flex;
    flex-direction: column;
    height: 100%;
    min-height: 14rem;
    min-width: 0;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-end;
    justify-content: flex-end;
    gap: var(--space-1);
    margin-top: auto;
    padding: 0 var(--space-3) var(--space-2);
  }
  .offers {
    display: flex;
    flex: 1 1 16rem;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    min-width: 0;
    min-height: 1.75rem;
  }
  .formats:popover-open {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-2);
  }
  .chosen {
    max-width: 17rem;
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .chosen span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .hint {
    font-size: var(--text-small);
  }
  @media (max-width: 48rem) {
    .hint {
      display: none;
    }
    .offers {
      flex-basis: 10rem;
    }
    .offers:has(.chosen) {
      flex-basis: 100%;
    }
  }
</style>

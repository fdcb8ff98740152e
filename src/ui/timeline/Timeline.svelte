<script lang="ts">
  import CornerUpLeft from '@lucide/svelte/icons/corner-up-left';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import StepForward from '@lucide/svelte/icons/step-forward';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { plural } from '../../engine/rule';
  import { clockText } from '../kit/clock-text';
  import type { Moment } from '../session/moment';
  import type { Session } from '../session/session.svelte';
  import type * as causeQueries from './cause.query';
  import { deepestZoom, isWithin, openingZoom, spanAround, type Span } from './excerpt';
  import type * as timelineQueries from './timeline.query';
  import Tracks from './Tracks.svelte';

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const answer = session.watch(session.queries<typeof timelineQueries>().timelineRows, (): [] => []);
  const whole = $derived(answer.current);
  const times = $derived(whole?.times ?? []);
  const deepest = $derived(deepestZoom(times));
  const usualZoom = $derived(openingZoom(times));
  let chosen = $state.raw<{ document: unknown; zoom: number }>();
  const zoom = $derived(chosen?.document === session.document ? Math.min(chosen.zoom, deepest) : usualZoom);
  let last: { times: unknown; zoom: number; span: Span } | undefined;
  /** It stays until the playhead leaves it. */
  const span = $derived.by(() => {
    if (zoom === 0) return undefined;
    const atMs = Math.min(session.moment.atMs, times.at(-1) ?? 0);
    if (last?.times !== times || last.zoom !== zoom || !isWithin(last.span, atMs))
      last = { times, zoom, span: spanAround(times, zoom, atMs) };
    return last.span;
  });
  const finding = $derived(session.run?.findings[0]);

  /** The finding that was last pressed, or that the playhead stands on. */
  let pressed: { run: unknown; number?: number } = $derived({ run: session.run });
  const number = $derived.by(() => {
    const under = session.run?.findings.findIndex(({ atMs }) => atMs === session.moment.atMs) ?? -1;
    return under >= 0 ? under : pressed.number;
  });
  const shown = $derived(session.run?.findings[number ?? -1]);
  // svelte-ignore state_referenced_locally
  const behind = session.watch(session.queries<typeof causeQueries>().causeOfFinding, (): [number] => [number ?? -1]);
  const cause = $derived(shown && behind.current);
  const turn = $derived(session.turn.current?.switch && session.turn.current);

  function trace(index: number): void {
    const found = session.run?.findings[index];
    pressed = { ...pressed, number: index };
    if (found) session.seek(found.moment);
  }

  function zoomBy(levels: number): void {
    chosen = { document: session.document, zoom: zoom + levels };
  }

  function goBack(to: Moment): void {
    pressed = { ...pressed, number };
    session.seek(to);
  }
</script>

<div class="bar">
  <button class="button small" onclick={() => session.player.step(1)}><StepForward /> Next change</button>
  {#if finding}
    <button class="button small danger" title={finding.message} onclick={() => trace(0)}>
      <TriangleAlert /> First finding
    </button>
  {/if}
  {#if turn}
    <button class="button small danger" onclick={() => goBack(turn.moment)}><CornerUpLeft /> The wrong turn</button>
  {/if}
  <button class="button small" onclick={() => session.setParam('side', 'change')}><FileDiff /> Before and after</button>
  {#if deepest > 0}
    <button
      class="button small icon"
      aria-label="Show more of the run"
      title="Show more of the run"
      disabled={zoom === 0}
      onclick={() => zoomBy(-1)}
    >
      <ZoomOut />
    </button>
    <button
      class="button small icon"
      aria-label="Show less of the run"
      title="Show less of the run"
      disabled={zoom === deepest}
      onclick={() => zoomBy(1)}
    >
      <ZoomIn />
    </button>
    {#if span}<small class="muted">
        {clockText(span[0])} to {clockText(span[1])}, of {clockText(times.at(-1) ?? 0)}
      </small>{/if}
  {/if}
  <ul class="muted" aria-label="Legend">
    <li><span class="acts"></span> changes something</li>
    <li><span class="books"></span> bookkeeping</li>
    <li><span class="fold"></span> idle time, folded</li>
    {#if whole?.untouched}<li>{plural(whole.untouched, 'untouched machine')} left out</li>{/if}
  </ul>
</div>
{#if whole}<Tracks {session} {whole} {span} {trace} traced={shown && cause && { atMs: shown.atMs, cause }} />{/if}
<div aria-live="polite">
  {#if shown && cause}
    <div class="callout alarm traced">
      <p><b>{shown.message}</b> It goes back to a write at {clockText(cause.atMs, true)}. {cause.who}: {cause.text}</p>
      <button class="button small" onclick={() => goBack(cause)}><CornerUpLeft /> Go to that write</button>
    </div>
  {/if}
</div>

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
  }
  .traced {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    margin: 0 var(--space-3) var(--space-3);
    padding-block: var(--space-2);
    font-size: var(--text-small);
  }
  .traced p {
    flex: 1 1 20rem;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
    margin: 0 0 0 auto;
    padding: 0;
    font-size: 0.75rem;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.4em;
  }
  .acts {
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--text);
  }
  .books {
    height: 8px;
    border-left: 1px solid var(--border-strong);
  }
  .fold {
    width: 0.9rem;
    height: 0.75rem;
    border: 1px solid var(--border);
    background: var(--surface-sunken);
  }
</style>

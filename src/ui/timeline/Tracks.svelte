<!-- The rows of the timeline. Only those in view are in the document, so a fleet costs no more than a handful. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import { apiOf } from '../why/words';
  import { Axis, percent } from './axis';
  import { excerptOf, isWithin, type Span } from './excerpt';
  import Life from './Life.svelte';
  import Marks from './Marks.svelte';
  import type { FindingCause, Lane, Lifeline, TimelineRows } from './rows';
  import Ruler from './Ruler.svelte';
  import { neighbour, snap } from './snap';

  const ROWS_DRAWN = 40;
  /** A press that wanders no further than this is still a press. */
  const TREMOR_PX = 12;
  const FINDING_PX = 26;
  const LEAST_FOLD_PX = 2;

  interface Props {
    session: Session;
    whole: TimelineRows;
    /** If only a part of it is shown. */
    span: Span | undefined;
    /** The finding that is being traced, and its write. */
    traced: { atMs: number; cause: FindingCause } | undefined;
    trace: (finding: number) => void;
  }
  const { session, whole, span, traced, trace }: Props = $props();
  const timeline = $derived(span ? excerptOf(whole, span) : whole);
  const axis = $derived(new Axis(timeline.times));
  const rows: (Lifeline | Lane)[] = $derived(
    whole.lifelines.length > ROWS_DRAWN
      ? [...timeline.lanes, ...timeline.lifelines]
      : [...timeline.lifelines, ...timeline.lanes],
  );
  let track: HTMLElement;
  let pressedX: number | undefined;
  let width = $state(1);
  let topRow = $state(0);
  const first = $derived(Math.max(0, Math.min(topRow - ROWS_DRAWN / 4, rows.length - ROWS_DRAWN)));
  const folds = $derived(axis.folds.filter(({ from, to }) => (to - from) * width >= LEAST_FOLD_PX));
  const findings = $derived.by(() => {
    let last = -Infinity;
    return (session.run?.findings ?? [])
      .map((finding, number) => ({ ...finding, number }))
      .filter(({ atMs }) => {
        if (span && !isWithin(span, atMs)) return false;
        const x = axis.placeOf(atMs) * width;
        return x - last >= FINDING_PX && ((last = x), true);
      });
  });

  function scrolled({ currentTarget: { scrollTop, scrollHeight } }: { currentTarget: HTMLElement }): void {
    topRow = Math.floor((scrollTop / scrollHeight) * rows.length);
  }

  /** A press near a mark goes to that very write, and one near a change of phase to that change. */
  function scrub(event: PointerEvent, row?: Lifeline | Lane): void {
    if (event.buttons !== 1 || event.target instanceof HTMLButtonElement) return;
    if (event.type === 'pointermove' && Math.abs(event.clientX - (pressedX ?? Infinity)) <= TREMOR_PX) return;
    pressedX = event.type === 'pointerdown' ? event.clientX : undefined;
    const place = (event.clientX - track.getBoundingClientRect().left) / width;
    const distancePx = (atMs: number): number => Math.abs(axis.placeOf(atMs) - place) * width;
    const mark = row && 'marks' in row && snap(row.marks, distancePx);
    if (mark) return session.seek(mark);
    const borders = row && 'stretches' in row ? row.stretches.flatMap(({ fromMs, toMs }) => [fromMs, toMs]) : [];
    const border = snap(
      borders.map((atMs) => ({ atMs, acts: true })),
      distancePx,
    );
    void session.seekMs(border?.atMs ?? axis.timeAt(place));
  }

  function stepAlong(event: KeyboardEvent, { actor }: Lane): void {
    const direction = event.key === 'ArrowRight' ? 1 : event.key === 'ArrowLeft' ? -1 : undefined;
    if (!direction) return;
    event.preventDefault();
    const marks = whole.lanes.find((lane) => lane.actor === actor)?.marks ?? [];
    const mark = neighbour(marks, session.moment, direction, event.shiftKey);
    if (mark) session.seek(mark);
  }

  /** Only the rows scroll: the page stays where it is. */
  function reveal(element: HTMLElement): void {
    const [frame, own] = [element.closest('.tracks'), element.getBoundingClientRect()];
    frame?.scrollBy(0, Math.max(0, own.bottom + own.height - frame.getBoundingClientRect().bottom));
  }

  function openChart(chart: string | undefined): void {
    session.setParam('chart', chart);
    session.setParam('side', 'chart');
  }
</script>

{#snippet playhead()}
  <div class="playhead" style:left={percent(axis.placeOf(session.moment.atMs))}></div>
{/snippet}

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class="tracks" onscroll={scrolled}>
  <div class={['row', 'top', { found: findings.length > 0 }]}>
    <span class="label muted">{clockText(session.moment.atMs, true)}</span>
    <div class="track" bind:this={track} bind:clientWidth={width} onpointerdown={scrub} onpointermove={scrub}>
      <Ruler {axis} {width} />
      {#each findings as { atMs, number, message } (number)}
        <button
          class="finding"
          style:left={percent(axis.placeOf(atMs))}
          aria-label="Finding: {message}"
          title={message}
          onclick={() => trace(number)}
        >
          <TriangleAlert />
        </button>
      {/each}
      {@render playhead()}
    </div>
  </div>
  <div class="rows" style:--rows={rows.length} style:--first={first}>
    <div class="overlay">
      {#each folds as { from, to } (from)}<div
          class="fold"
          style:left={percent(from)}
          style:width={percent(to - from)}
        ></div>{/each}
    </div>
    {#each rows.slice(first, first + ROWS_DRAWN) as row ('actor' in row ? row.actor : row)}
      {#if 'stretches' in row}
        <div class="row" data-lifeline={row.name}>
          <button
            class="label"
            aria-pressed={session.selection === row.key}
            title={row.name}
            onclick={() => (session.selection = row.key)}
          >
            <span class="name"><bdi>{row.name}</bdi></span>
            {#if row.mirrored}<small class="muted">{apiOf(row.key) === 'Machine API' ? 'MAPI' : 'CAPI'}</small>{/if}
          </button>
          <div class="track" onpointerdown={(event) => scrub(event, row)} onpointermove={(event) => scrub(event, row)}>
            <Life lifeline={row} {axis} {width} />
          </div>
        </div>
      {:else}
        <div class="row" data-lane={row.actor}>
          {#if row.chart}
            <button class="label actor" title="{row.title}: show its statechart" onclick={() => openChart(row.chart)}>
              <span class="long">{row.title}</span><span class="short name"><bdi>{row.actor}</bdi></span>
            </button>
          {:else}
            <span class="label actor"><span>{row.title}</span></span>
          {/if}
          <div
            class="track"
            role="slider"
            tabindex="0"
            aria-label="The writes of {row.title}"
            aria-valuemax={session.run?.end.atMs}
            aria-valuenow={session.moment.atMs}
            aria-valuetext={clockText(session.moment.atMs, true)}
            onpointerdown={(event) => scrub(event, row)}
            onpointermove={(event) => scrub(event, row)}
            onkeydown={(event) => stepAlong(event, row)}
          >
            <Marks lane={row} {axis} {width} />
            {#if traced?.cause.actor === row.actor}
              {const from = $derived(axis.placeOf(traced.cause.atMs))}
              <div
                class="cause"
                data-cause
                style:left={percent(from)}
                style:width={percent(axis.placeOf(traced.atMs) - from)}
                {@attach reveal}
              ></div>
            {/if}
          </div>
        </div>
      {/if}
    {/each}
    <div class="overlay">
      {#each findings as { atMs }, index (index)}<div
          class="alarm"
          style:left={percent(axis.placeOf(atMs))}
        ></div>{/each}
      {@render playhead()}
    </div>
  </div>
</div>

<style>
  .tracks {
    --label: clamp(8rem, 22vw, 15rem);
    --row: 1.5rem;
    max-height: 20rem;
    padding: 0 var(--space-3) var(--space-2) var(--space-2);
    overflow: hidden auto;
    font-size: 0.75rem;
    scrollbar-width: thin;
    scroll-padding-top: 3.25rem;
    user-select: none;
  }
  .rows {
    position: relative;
    height: calc(var(--rows) * var(--row));
    padding-top: calc(var(--first) * var(--row));
  }
  .row {
    display: grid;
    grid-template-columns: var(--label) minmax(0, 1fr);
    height: var(--row);
  }
  .top {
    position: sticky;
    z-index: 1;
    top: 0;
    box-shadow: 0 1px var(--border);
    background: var(--surface);
    font-variant-numeric: tabular-nums;
    margin-bottom: var(--space-1);
  }
  .found {
    height: calc(2 * var(--row));
  }
  .found .label {
    align-self: end;
    height: var(--row);
  }
  .found :global(.ruler) {
    margin-top: var(--row);
  }
  .label {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: 0 var(--space-2);
    border: 0;
    border-radius: var(--radius-small);
    background: none;
    white-space: nowrap;
    outline-offset: -2px;
  }
  .label span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  /* Machines differ at the end of their names, so the start is what gets cut. */
  .name {
    direction: rtl;
  }
  .short {
    display: none;
  }
  @media (width < 48rem) {
    .long {
      display: none;
    }
    .short {
      display: inline;
    }
  }
  .actor {
    font-weight: 600;
  }
  button {
    cursor: pointer;
  }
  button.label:hover,
  [aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .track {
    position: relative;
    cursor: col-resize;
    touch-action: pan-y;
    outline-offset: -2px;
  }
  .cause {
    position: absolute;
    top: calc(50% - 1px);
    border-top: 2px solid var(--alarm);
    pointer-events: none;
  }
  .cause::before {
    position: absolute;
    width: 1.125rem;
    height: 1.125rem;
    border: 2px solid var(--alarm);
    border-radius: 50%;
    content: '';
    translate: -50% calc(-50% - 1px);
  }
  .overlay {
    position: absolute;
    inset: 0 0 0 var(--label);
    pointer-events: none;
  }
  .fold,
  .alarm,
  .playhead {
    position: absolute;
    inset-block: 0;
    pointer-events: none;
  }
  .fold {
    background: var(--surface-sunken);
  }
  .alarm {
    border-left: 1px dashed var(--alarm);
  }
  .playhead {
    margin-left: -1px;
    border-left: 2px solid var(--accent);
  }
  .finding {
    position: absolute;
    z-index: 1;
    top: 0;
    display: grid;
    place-items: center;
    width: 1.5rem;
    height: 1.5rem;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: var(--alarm-soft);
    color: var(--alarm);
    translate: -50%;
    outline-offset: -2px;
  }
  .finding :global(svg) {
    pointer-events: none;
  }
</style>

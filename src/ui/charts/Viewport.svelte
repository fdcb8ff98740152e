<!-- A window onto a diagram. It opens the stages that matter, and fits itself to the lit path. -->
<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import Scan from '@lucide/svelte/icons/scan';
  import UnfoldVertical from '@lucide/svelte/icons/unfold-vertical';
  import Diagram from './Diagram.svelte';
  import { boundsOf, pathsTo, type Box, type Drawing } from './drawing';
  import type { ChartMoment } from './lit-path';
  import Minimap from './Minimap.svelte';
  import type { Overlay } from './overlay';
  import { unfold } from './unfold';

  /** Below this even the names are too small to read, so the window scrolls instead. */
  const LEGIBLE = 0.5;
  const ZOOM_STEP = 1.25;
  const MARGIN_PX = 28;

  interface Props {
    drawing: Drawing;
    now: ChartMoment;
    overlay: Overlay | undefined;
  }
  const { drawing, now, overlay }: Props = $props();
  const { path, switches } = $derived(now);
  const chart = $derived(drawing.id);
  const focus = $derived((overlay ? overlay.differing[0] : path?.focus) ?? drawing.initial);
  let frame: HTMLElement;
  let [width, height] = $state([0, 0]);

  /** What the reader has asked for. Another chart begins afresh. */
  let asked: { chart: string; zoom?: number | 'fit'; all?: boolean; stages?: Record<string, boolean>; last?: string } =
    $derived({ chart });
  const { all, stages } = $derived(asked);
  const isOpen = (stage: string): boolean =>
    stages?.[stage] ?? all ?? (drawing.companion || pathsTo(focus).includes(stage));
  const figure = $derived(unfold(drawing.root, isOpen));

  /** A state, or else the folded stage that holds it. */
  const boxOf = (state: string): Box | undefined => figure.states.findLast(({ name }) => pathsTo(state).includes(name));
  const lit = $derived.by(() => {
    const names = drawing.companion
      ? []
      : (overlay?.differing.filter((name) => pathsTo(name)[0] === pathsTo(focus)[0]) ?? path?.visited ?? []);
    const boxes = names.flatMap((name) => boxOf(name) ?? []);
    return boundsOf(boxes.length > 0 ? boxes : figure.states);
  });
  const scaleFor = (box: { width: number; height: number }): number =>
    Math.max(0.05, Math.min(1, (width - MARGIN_PX) / box.width, (height - MARGIN_PX) / box.height));
  const fitting = $derived(scaleFor(figure));
  const scale = $derived(asked.zoom === 'fit' ? fitting : (asked.zoom ?? Math.max(LEGIBLE, scaleFor(lit))));
  const mapped = $derived(scale > fitting * ZOOM_STEP);

  let [left, top] = $state([0, 0]);
  const shown = $derived({ x: left / scale, y: top / scale, width: width / scale, height: height / scale });

  /** As near the middle of the lit path as leaves the state that matters in view. */
  const middle = $derived.by((): string => {
    const box = boxOf(asked.last ?? focus) ?? lit;
    const along = (start: 'x' | 'y', size: 'width' | 'height', room: number): number => {
      const own = box[start] + box[size] / 2;
      const slack = Math.max(0, ((room - MARGIN_PX) / scale - box[size]) / 2 - (lit[size] * scale > room ? 90 : 0));
      return Math.max(own - slack, Math.min(own + slack, lit[start] + lit[size] / 2));
    };
    // As text, so that the reader's own scrolling lasts until this changes.
    return `${along('x', 'width', width)} ${along('y', 'height', height)}`;
  });
  $effect(() => {
    const [x = 0, y = 0] = middle.split(' ').map(Number);
    centre(x, y);
  });

  function centre(x: number, y: number): void {
    frame.scrollTo(x * scale - width / 2, y * scale - height / 2);
  }

  function toggle(stage: string): void {
    asked = { ...asked, stages: { ...stages, [stage]: !isOpen(stage) }, last: stage };
  }

  function zoomBy(factor: number): void {
    asked = { ...asked, zoom: Math.min(2, Math.max(fitting, scale * factor)) };
  }

  function drag({ buttons, pointerType, movementX, movementY }: PointerEvent): void {
    if (buttons === 1 && pointerType === 'mouse') frame.scrollBy(-movementX, -movementY);
  }

  /** Here the arrow keys scroll, and must not also move the playhead. */
  function keepArrows(event: KeyboardEvent): void {
    if (event.key.startsWith('Arrow')) event.stopPropagation();
  }
</script>

<div class="viewport" bind:offsetWidth={width} bind:offsetHeight={height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    bind:this={frame}
    class={['frame', { mapped }]}
    role="group"
    aria-label="Diagram"
    tabindex="0"
    onscroll={() => ([left, top] = [frame.scrollLeft, frame.scrollTop])}
    onpointermove={drag}
    onkeydown={keepArrows}
  >
    <Diagram {drawing} {figure} {path} {switches} {overlay} {scale} {toggle} />
  </div>
  {#if mapped}<Minimap {figure} path={overlay ? undefined : path} {shown} {centre} />{/if}
  <div class="zoom">
    {#if !drawing.companion && drawing.root.states.some(({ inside }) => inside)}
      <button
        class="button icon small"
        aria-label="Unfold every stage"
        title="Unfold every stage"
        aria-pressed={!!all}
        onclick={() => (asked = { chart, zoom: asked.zoom, all: all ? undefined : true })}
      >
        <UnfoldVertical />
      </button>
    {/if}
    <button class="button icon small" aria-label="Zoom out" onclick={() => zoomBy(1 / ZOOM_STEP)}><Minus /></button>
    <button class="button icon small" aria-label="Zoom in" onclick={() => zoomBy(ZOOM_STEP)}><Plus /></button>
    <button
      class="button icon small"
      aria-label="Fit the whole chart"
      title="Fit the whole chart"
      aria-pressed={asked.zoom === 'fit'}
      onclick={() => (asked = { ...asked, zoom: asked.zoom === 'fit' ? undefined : 'fit' })}
    >
      <Scan />
    </button>
  </div>
</div>

<style>
  .viewport {
    position: relative;
    height: 100%;
    background: var(--surface-sunken);
  }
  .frame {
    position: absolute;
    inset: 0;
    display: flex;
    overflow: auto;
    outline-offset: -2px;
    scrollbar-width: thin;
    cursor: grab;
  }
  /* Room to scroll the last states out from under the map and the buttons. */
  .mapped {
    padding: 0 5rem 2.5rem 0;
  }
  .zoom {
    position: absolute;
    right: var(--space-3);
    bottom: var(--space-3);
    display: flex;
    gap: var(--space-1);
  }
</style>

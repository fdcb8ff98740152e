<!-- A window onto a diagram, which keeps the state that matters in view. -->
<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import Scan from '@lucide/svelte/icons/scan';
  import Diagram from './Diagram.svelte';
  import type { Drawing } from './drawing';
  import type { LitPath } from './lit-path';
  import Minimap from './Minimap.svelte';

  /** Below this the text is too small to read, so the window scrolls instead. */
  const LEGIBLE = 0.85;
  const ZOOM_STEP = 1.25;

  interface Props {
    drawing: Drawing;
    path: LitPath | undefined;
    switches: Record<string, string[]>;
    focus: string;
  }
  const { drawing, path, switches, focus }: Props = $props();
  let frame: HTMLElement;
  let [width, height] = $state([0, 0]);
  let zoom = $state<number | 'fit'>();
  const fitting = $derived(Math.min(1, (width - 20) / drawing.width, (height - 20) / drawing.height));
  const natural = $derived(Math.min(1, Math.max(LEGIBLE, (width - 20) / drawing.width)));
  const scale = $derived(zoom === 'fit' ? fitting : (zoom ?? natural));
  const mapped = $derived(scale > fitting * ZOOM_STEP);
  const box = $derived(drawing.states.find(({ name }) => name === focus));

  let [left, top] = $state([0, 0]);
  const shown = $derived({ x: left / scale, y: top / scale, width: width / scale, height: height / scale });

  $effect(() => box && centre(box.x + box.width / 2, box.y + box.height / 2));

  function centre(x: number, y: number): void {
    frame.scrollTo(x * scale - width / 2, y * scale - height / 2);
  }

  function zoomBy(factor: number): void {
    zoom = Math.min(2, Math.max(fitting, scale * factor));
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
    <Diagram {drawing} {path} {switches} {scale} />
  </div>
  {#if mapped}<Minimap {drawing} {path} {shown} {centre} />{/if}
  <div class="zoom">
    <button class="button icon small" aria-label="Zoom out" onclick={() => zoomBy(1 / ZOOM_STEP)}><Minus /></button>
    <button class="button icon small" aria-label="Zoom in" onclick={() => zoomBy(ZOOM_STEP)}><Plus /></button>
    <button
      class="button icon small"
      aria-label="Fit the whole chart"
      aria-pressed={zoom === 'fit'}
      onclick={() => (zoom = zoom === 'fit' ? undefined : 'fit')}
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

<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { prefersReducedMotion } from 'svelte/motion';
  import { MediaQuery } from 'svelte/reactivity';
  import type { Key } from '../../api/key';
  import Lazy from '../kit/Lazy.svelte';
  import { drawSvg } from './draw/svg';
  import { FLEET_SIZE, type Offer, type StageModel } from './model/types';
  import { arrange, type Habit } from './scene/arrange';
  import type { Look } from './scene/look';
  import { marksOn } from './scene/marks';

  interface Props {
    model: StageModel;
    nowMs: number;
    animate?: boolean;
    playing?: boolean;
    /** For a lesson: a status is shown only when it is wrong, and not for the instant that it usually lags. */
    calm?: boolean;
    /** It must keep to its height on a phone too, as in a frame. */
    framed?: boolean;
    selection?: Key;
    highlighted?: readonly string[];
    onSelect?: (key: Key | undefined) => void;
    /** Without it, the boxes have no buttons. */
    onOffer?: (offer: Offer) => void;
  }
  const {
    model,
    nowMs,
    animate = true,
    playing = false,
    calm = false,
    framed = false,
    selection,
    highlighted = [],
    onSelect,
    onOffer,
  }: Props = $props();

  /** More tiles than this move at once: gliding would be both slow and noisy. */
  const MOST_ANIMATED = 120;
  /** In simulated time. */
  const CHANGE_SHOWN_MS = 15_000;
  const USUAL_LAG_MS = 1000;
  /** A fleet on a phone takes the height that it needs, up to this. */
  const FLEET_PHONE_HEIGHT = 640;
  const phone = new MediaQuery('max-width: 48rem');
  let frame = $state<HTMLElement>();
  let svg = $state<SVGSVGElement>();
  let [width, height, remWidth] = $state([0, 0, 16]);
  let habit: Habit | undefined;

  const fleet = $derived(model.machineCount > FLEET_SIZE);
  const moving = $derived(animate && !prefersReducedMotion.current && model.machineCount <= MOST_ANIMATED);
  /** A fleet leaves a row for its tools. */
  const viewportHeight = $derived(phone.current && !framed ? undefined : fleet ? height - 2.25 * remWidth : height);
  /** Only a ring or an age makes the picture change with the time. */
  const clockMs = $derived(model.ticks ? Math.floor(nowMs / 1000) * 1000 : 0);
  /** A fleet's tiles read the clock as they are drawn, so time alone never lays it out again. */
  const layoutMs = $derived(fleet ? 0 : clockMs);
  const reports = $derived.by((): Look['reports'] => {
    if (!calm || selection || model.sides.some(({ hosted }) => hosted)) return 'always';
    return playing && nowMs - model.lastWriteMs < USUAL_LAG_MS ? 'never' : 'when-wrong';
  });
  const scene = $derived.by(() => {
    if (width === 0) return undefined;
    const viewport = {
      width,
      height: viewportHeight,
      textScale: remWidth / 16,
      interactive: !!onOffer && !fleet,
      reports,
    };
    const arranged = arrange(model, viewport, layoutMs, habit);
    habit = arranged.habit;
    return arranged;
  });
  const fleetHeight = $derived(
    viewportHeight ?? Math.min(FLEET_PHONE_HEIGHT, (scene?.height ?? 0) * (scene?.scale ?? 1)),
  );
  const change = $derived.by(() => {
    // Among so many, the label would only flicker.
    if (playing && model.machineCount > MOST_ANIMATED) return undefined;
    if (!playing && model.bookkeeping?.atMs === nowMs) return model.bookkeeping;
    return model.change && nowMs - model.change.atMs <= CHANGE_SHOWN_MS ? model.change : undefined;
  });
  const marks = $derived(scene ? marksOn(scene, { selection, highlighted, change }) : []);

  $effect(() => {
    if (svg && scene)
      drawSvg(svg, {
        glyphs: [...scene.glyphs, ...marks],
        nowMs: clockMs,
        animate: moving,
        selection,
        onSelect: onSelect && toggle,
      });
  });

  function toggle(key: Key): void {
    onSelect?.(key === selection ? undefined : key);
  }

  /** Saves what is drawn, without the selection. */
  export async function save(format: 'svg' | 'png', name: string): Promise<void> {
    const { savePicture } = await import('./draw/save');
    if (!frame || !scene) return;
    const plain = arrange(
      model,
      { width, height: viewportHeight, textScale: remWidth / 16, interactive: false },
      nowMs,
      habit,
    );
    const glyphs = [...plain.glyphs, ...marksOn(plain, { highlighted: [], change })];
    await savePicture({ glyphs, nowMs, width: plain.width, height: plain.height }, format, name, frame);
  }
</script>

<div class={['drawing', { moving, fleet }]} bind:this={frame} bind:offsetWidth={width} bind:offsetHeight={height}>
  <div class="rem" bind:offsetWidth={remWidth}></div>
  {#if scene && fleet}
    <Lazy
      load={() => import('./FleetCanvas.svelte')}
      props={{ scene, marks, nowMs: clockMs, width, height: fleetHeight, selection, onSelect }}
    />
  {:else if scene}
    <div class="sheet">
      <svg
        bind:this={svg}
        role="group"
        aria-label="Machines"
        viewBox="0 0 {scene.width} {scene.height}"
        width={scene.width * scene.scale}
        height={scene.height * scene.scale}
      ></svg>
      <div class="controls" style:scale={scene.scale}>
        {#each scene.controls as { id, offer, subject, x, y, width, height } (id)}
          <button
            class="button"
            style:translate="{x}px {y}px"
            style:width="{width}px"
            style:height="{height}px"
            aria-label="{offer.label} {subject}"
            title={offer.say}
            onclick={() => onOffer?.(offer)}
          >
            {#if offer.id === 'scale-up'}<Plus size={14} />{:else if offer.id === 'scale-down'}<Minus
                size={14}
              />{:else}{offer.label}{/if}
          </button>
        {/each}
      </div>
    </div>
  {/if}
</div>

<style>
  .drawing {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  .rem {
    position: absolute;
    width: 1rem;
  }
  .sheet {
    position: relative;
  }
  svg {
    display: block;

    /* Inter would turn the x of a name like b4x7k into a times sign. */
    font-variant-ligatures: none;
    stroke-linecap: round;
    stroke-linejoin: round;
    user-select: none;
  }
  svg :global([role='button']) {
    cursor: pointer;
    outline-offset: 3px;
  }
  svg :global([role='button']:focus:not(:focus-visible)) {
    outline: none;
  }
  svg :global([data-machine]:hover) {
    filter: brightness(1.06);
  }
  .moving svg :global(rect) {
    transition:
      fill 0.35s,
      stroke 0.35s;
  }
  .controls {
    position: absolute;
    top: 0;
    left: 0;
  }
  .controls .button {
    position: absolute;
    min-height: 0;
    padding: 0;
    border-radius: 7px;
    font-size: 12.5px;
  }
  .moving .controls .button {
    transition: translate 0.45s cubic-bezier(0.33, 1, 0.68, 1);
  }
  @media (max-width: 48rem) {
    .drawing {
      flex: auto;
    }
  }
</style>

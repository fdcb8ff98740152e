<script lang="ts">
  import Minus from '@lucide/svelte/icons/zoom-out';
  import Plus from '@lucide/svelte/icons/zoom-in';
  import { select } from 'd3-selection';
  import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
  import { MediaQuery } from 'svelte/reactivity';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import type { Key } from '../../api/key';
  import Census from './Census.svelte';
  import { drawCanvas, onScreen } from './draw/canvas';
  import { colourResolver } from './draw/colours';
  import { Sprites } from './draw/sprites';
  import type { Scene } from './scene/arrange';
  import type { Glyph } from './scene/shapes';

  interface Props {
    scene: Scene;
    marks: readonly Glyph[];
    nowMs: number;
    width: number;
    height: number;
    selection?: Key;
    onSelect?: (key: Key | undefined) => void;
  }
  const { scene, marks, nowMs, width, height, selection, onSelect }: Props = $props();

  const MOST_ZOOM = 24;
  /** At less, one tile is hard to make out among the rest. */
  const FOUND_ZOOM = 3;
  const dark = new MediaQuery('prefers-color-scheme: dark');
  let missing = $state(false);
  let frame = $state<HTMLElement>();
  let canvas = $state<HTMLCanvasElement>();
  let theme = $state(document.documentElement.dataset.theme);
  let view = $state.raw(zoomIdentity);
  const camera = $derived({ x: view.x, y: view.y, k: view.k * scene.scale });
  const density = $derived(devicePixelRatio.current ?? 1);
  const scheme = $derived(`${theme} ${dark.current}`);
  const colour = $derived(scheme && frame && colourResolver(frame));
  // A zoom makes other sizes, and those of the last one are dropped.
  const sprites = $derived(colour && view.k ? new Sprites(colour, density) : undefined);
  const selectable = $derived(scene.glyphs.filter(({ key }) => key));
  const selected = $derived(selection ? selectable.find(({ key }) => key === selection) : undefined);
  const zooming = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([1, MOST_ZOOM])
    .filter((event: Event) => !scrollsPage(event) && !(event as MouseEvent).button)
    .on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => (view = transform));

  $effect(() => {
    const observer = new MutationObserver(() => (theme = document.documentElement.dataset.theme));
    observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    if (canvas) select(canvas).call(zooming);
    return () => observer.disconnect();
  });
  $effect(
    () =>
      void zooming.translateExtent([
        [0, 0],
        [scene.width * scene.scale, scene.height * scene.scale],
      ]),
  );
  $effect(() => {
    if (!canvas || !colour) return;
    const size = [Math.round(width * density), Math.round(height * density)] as const;
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    drawCanvas(canvas, { glyphs: scene.glyphs.concat(marks), nowMs, camera, density, colour, sprites });
  });

  /** With nothing to pan, one finger belongs to the page. */
  function scrollsPage(event: Event): boolean {
    const fits = view.k === 1 && scene.height * scene.scale <= height + 1;
    return fits && event.type === 'touchstart' && (event as TouchEvent).touches.length === 1;
  }

  function centreOn({ x, y, width, height }: Glyph): void {
    if (canvas) zooming.translateTo(select(canvas), (x + width / 2) * scene.scale, (y + height / 2) * scene.scale);
  }

  function zoomBy(factor: number): void {
    if (canvas) zooming.scaleBy(select(canvas), factor);
    if (selected) centreOn(selected);
  }

  function choose(glyph: Glyph | undefined): void {
    if (!glyph) return;
    onSelect?.(glyph.key);
    const { x, y } = onScreen(glyph, camera);
    if (x < 0 || y < 0 || x > width - 20 || y > height - 20) centreOn(glyph);
  }

  function onclick({ offsetX, offsetY }: MouseEvent): void {
    const hit = selectable.findLast((glyph) => {
      const { x, y, width, height } = onScreen(glyph, camera);
      return offsetX >= x && offsetX <= x + width && offsetY >= y && offsetY <= y + height;
    });
    onSelect?.(hit?.key);
  }

  function onkeydown(event: KeyboardEvent): void {
    const at = selected ? selectable.indexOf(selected) : -1;
    const isBox = ({ layer }: Glyph): boolean => layer === 'box';
    const moves: Record<string, () => void> = {
      ArrowRight: () => choose(selectable[at + 1]),
      ArrowLeft: () => choose(selectable[at - 1]),
      ArrowDown: () => choose(selectable.slice(at + 1).find(isBox)),
      ArrowUp: () => choose(selectable.slice(0, Math.max(0, at)).findLast(isBox)),
      '+': () => zoomBy(2),
      '0': () => zoomBy(1 / MOST_ZOOM),
      '-': () => zoomBy(0.5),
    };
    if (!moves[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    moves[event.key]?.();
  }

  function find({ currentTarget: { value } }: { currentTarget: HTMLInputElement }): void {
    const sought = value.trim().toLowerCase();
    const fitting = sought ? selectable.filter(({ name }) => name?.includes(sought)) : [];
    const found = fitting.find(({ name }) => name === sought) ?? fitting[0];
    missing = !!sought && !found;
    onSelect?.(found?.key);
    if (!found || !canvas) return;
    if (found.tile) zooming.scaleTo(select(canvas), Math.max(view.k, FOUND_ZOOM));
    centreOn(found);
  }
</script>

<div class="fleet" bind:this={frame}>
  <canvas
    bind:this={canvas}
    style:width="{width}px"
    style:height="{height}px"
    tabindex="0"
    aria-label="The fleet. Left and right select a machine, up and down a group; plus and minus zoom, and zero shows all."
    data-zoom={view.k}
    {onclick}
    {onkeydown}
  ></canvas>
  <div class="tools">
    <Census glyphs={scene.glyphs} />
    <span class="muted" role="status">{missing ? 'Nothing has that name now.' : ''}</span>
    <input
      class="field"
      type="search"
      placeholder="Find a machine"
      aria-label="Find a machine or a group"
      oninput={find}
    />
    <button class="button small icon" aria-label="Zoom out" onclick={() => zoomBy(0.5)}><Minus size="1em" /></button>
    <button class="button small icon" aria-label="Zoom in" onclick={() => zoomBy(2)}><Plus size="1em" /></button>
  </div>
  <p class="visually-hidden" aria-live="polite">{selected?.label}</p>
</div>

<style>
  .fleet {
    position: relative;
  }
  canvas {
    display: block;
    cursor: grab;
    outline-offset: -2px;
  }
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: 2.25rem;
    padding: 0 var(--space-3) var(--space-1);
  }
  [role='status'] {
    font-size: var(--text-small);
    white-space: nowrap;
  }
  input {
    width: 11rem;
    min-height: 1.75rem;
    border-radius: var(--radius-small);
    font-size: var(--text-small);
  }
  @media (max-width: 48rem) {
    .tools {
      flex-wrap: wrap;
      height: auto;
    }
    .tools > :global(p) {
      flex-basis: 100%;
      height: 2.25rem;
    }
    input {
      flex: 1;
    }
  }
</style>

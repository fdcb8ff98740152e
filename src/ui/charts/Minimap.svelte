<!-- The whole chart in small, with its lit path and the part that is in view. -->
<script lang="ts">
  import { pathData, type Box, type Figure } from './drawing';
  import { lightOf, type LitPath } from './lit-path';

  const SIZE_PX = 88;

  interface Props {
    figure: Figure;
    path: LitPath | undefined;
    /** In the drawing's own units. */
    shown: Box;
    centre: (x: number, y: number) => void;
  }
  const { figure, path, shown, centre }: Props = $props();
  const scale = $derived(SIZE_PX / Math.max(figure.width, figure.height));
  const taken = $derived(figure.arrows.filter((arrow) => lightOf(arrow, path) === 'taken'));

  function point({ buttons, offsetX, offsetY }: PointerEvent): void {
    if (buttons === 1) centre(offsetX / scale, offsetY / scale);
  }
</script>

<svg
  aria-hidden="true"
  viewBox="0 0 {figure.width} {figure.height}"
  width={figure.width * scale}
  height={figure.height * scale}
  onpointerdown={point}
  onpointermove={point}
>
  {#each taken as arrow (arrow)}<path d={pathData(arrow)} />{/each}
  {#each figure.states.filter(({ open }) => !open) as { name, x, y, width, height } (name)}
    <rect class={{ lit: path?.visited.includes(name) }} {x} {y} {width} {height} rx="12" />
  {/each}
  <rect class="shown" {...shown} />
</svg>

<style>
  svg {
    position: absolute;
    top: var(--space-2);
    right: var(--space-3);
    border-radius: 0.25rem;
    background: var(--surface);
    box-shadow:
      0 0 0 1px var(--border),
      var(--shadow);
    cursor: pointer;
    touch-action: none;
  }
  svg * {
    vector-effect: non-scaling-stroke;
    pointer-events: none;
  }
  path {
    fill: none;
    stroke: var(--accent);
  }
  rect {
    fill: color-mix(in srgb, var(--border-strong) 45%, transparent);
  }
  .lit {
    fill: var(--accent);
  }
  .shown {
    fill: none;
    stroke: var(--text);
  }
</style>

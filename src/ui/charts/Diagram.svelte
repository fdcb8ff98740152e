<script lang="ts">
  import { asTitle } from '../why/words';
  import { lastName, LINE_HEIGHT, pathsTo, type Arrow, type Drawing, type DrawnState } from './drawing';
  import { lightOf, type LitPath } from './lit-path';

  interface Props {
    drawing: Drawing;
    path: LitPath | undefined;
    switches: Record<string, string[]>;
    scale: number;
  }
  const { drawing, path, switches, scale }: Props = $props();
  const id = $props.id();
  const state = $derived(path?.state ?? drawing.initial);

  const isLit = (arrow: Arrow): boolean => ['taken', 'ahead'].includes(lightOf(arrow, path));
  /** Lit arrows are drawn last, over those that they cross. */
  const arrows = $derived(drawing.arrows.toSorted((a, b) => Number(isLit(a)) - Number(isLit(b))));

  function valuesOf({ transition }: Arrow): string {
    const { from = '', guard } = transition ?? {};
    const tried = path?.steps.findLast((step) => pathsTo(step.state).includes(from) && step.reached)?.comparisons;
    const { values = [] } = tried?.find((comparison) => comparison.guard === guard) ?? {};
    return [guard, ...values.map(({ name, text }) => `${name}: ${text}`)].join('\n');
  }
</script>

<svg
  data-controller={drawing.controller}
  data-chart={drawing.id}
  data-state={state}
  role="img"
  aria-label="Statechart of {drawing.title}, in the state {pathsTo(state).map(lastName).map(asTitle).join(', ')}"
  viewBox="0 0 {drawing.width} {drawing.height}"
  width={drawing.width * scale}
  height={drawing.height * scale}
>
  <defs>
    {#each ['unlit', 'lit'] as light (light)}
      <marker
        id="{id}-{light}"
        class={light}
        markerUnits="userSpaceOnUse"
        markerWidth="8"
        markerHeight="8"
        refX="6"
        refY="4"
        orient="auto"
      >
        <path d="M0 0.5L7 4L0 7.5z" />
      </marker>
    {/each}
  </defs>
  {#each drawing.states.filter(({ compound }) => compound) as stage (stage.name)}{@render box(stage)}{/each}
  {#each arrows as arrow (arrow)}
    <g class={lightOf(arrow, path)}>
      <path class="arrow" d={arrow.path} marker-end="url(#{id}-{isLit(arrow) ? 'lit' : 'unlit'})" />
      {#if arrow.start}
        <circle class="start" cx={arrow.start.x + arrow.start.width / 2} cy={arrow.start.y + 4} r="4" />
      {/if}
      {#if arrow.end?.text}
        {const { x, y, width, height, text } = $derived(arrow.end)}
        <g class="exit" transform="translate({x} {y})">
          <title>Goes on to {text}</title>
          <rect {width} {height} rx="9" /><text x={width / 2} y="13">{text}</text>
        </g>
      {:else if arrow.end}
        <g class="end" transform="translate({arrow.end.x + arrow.end.width / 2} {arrow.end.y + arrow.end.height / 2})">
          <title>Back to {asTitle(drawing.initial)}</title>
          <circle r="6.5" /><circle r="3.5" />
        </g>
      {/if}
    </g>
  {/each}
  {#each drawing.arrows as arrow (arrow)}
    {#if arrow.label}
      {const { x, y, width, height, lines } = $derived(arrow.label)}
      <g class={['label', lightOf(arrow, path)]} transform="translate({x} {y})">
        {#if arrow.transition?.guard}<title>{valuesOf(arrow)}</title>{/if}
        <rect {width} {height} rx="8" />
        {#each lines as line, index (index)}<text x={width / 2} y={13 + index * LINE_HEIGHT}>{line}</text>{/each}
      </g>
    {/if}
  {/each}
  {#each drawing.states.filter(({ compound }) => !compound) as leaf (leaf.name)}{@render box(leaf)}{/each}
  {#snippet box({ name, x, y, width, height, lines, compound, calls }: DrawnState)}
    {const visited = $derived(path?.visited.includes(name))}
    <g
      class={['state', { compound, visited, current: path && name === state }]}
      data-node={name}
      data-lit={visited}
      transform="translate({x} {y})"
    >
      <rect {width} {height} rx="9" />
      <text class="name" x="12" y="19">{asTitle(lastName(name))}</text>
      {#each lines as line, index (index)}<text x="12" y={34 + index * LINE_HEIGHT}>{line}</text>{/each}
      {#if calls}<path class="calls" transform="translate({width - 18} 9)" d="M0 3h9l-3-3M9 7h-9l3 3" />{/if}
      {#if switches[name]}
        <g class="switch" transform="translate({width - 32} {height - 6})">
          <title>Reads the switch {switches[name].join(', ')}</title>
          <rect width="22" height="12" rx="6" /><circle cx="16" cy="6" r="3.5" />
        </g>
      {/if}
    </g>
  {/snippet}
</svg>

<style>
  svg {
    flex: none;
    margin: auto;
    font-size: 11px;
    user-select: none;
  }
  g {
    --line: var(--border-strong);
  }
  .taken,
  .taken g,
  .ahead,
  .ahead g {
    --line: var(--accent);
  }
  marker {
    fill: var(--border-strong);
  }
  marker.lit {
    fill: var(--accent);
  }
  .arrow {
    fill: none;
    stroke: var(--line);
    stroke-linejoin: round;
  }
  .taken .arrow {
    stroke-width: 2.25;
  }
  .ahead .arrow {
    stroke-width: 1.5;
    stroke-dasharray: 4 3;
  }
  .end circle {
    fill: var(--surface);
    stroke: var(--line);
  }
  .end circle + circle {
    fill: var(--line);
  }
  .start {
    fill: var(--line);
  }
  .exit rect {
    fill: var(--surface);
    stroke: var(--line);
  }
  text {
    fill: var(--text-muted);
  }
  .exit text,
  .label text {
    text-anchor: middle;
  }
  .label rect {
    fill: var(--surface-sunken);
  }
  .label.taken rect {
    fill: var(--accent-soft);
    stroke: var(--accent);
  }
  .label.taken text {
    fill: var(--accent);
  }
  .label.refused rect {
    stroke: var(--border-strong);
    stroke-dasharray: 2 2;
  }
  .label.refused text {
    text-decoration: line-through;
  }
  .state > rect {
    fill: var(--surface);
    stroke: color-mix(in srgb, var(--border-strong) 60%, transparent);
  }
  .name {
    fill: var(--text);
    font-size: 12.5px;
    font-weight: 620;
  }
  .calls {
    fill: none;
    stroke: var(--text-muted);
    stroke-width: 1.2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .visited > rect {
    fill: var(--accent-soft);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .compound > rect {
    fill: var(--surface-sunken);
    stroke: var(--border-strong);
  }
  .compound.visited > rect {
    stroke: var(--accent);
    stroke-width: 1.25;
  }
  .compound > .name {
    font-size: 13.5px;
  }
  .current > rect {
    fill: var(--accent);
  }
  .current text {
    fill: var(--on-accent);
  }
  .current .calls {
    stroke: var(--on-accent);
  }
  .switch rect {
    fill: var(--waiting-soft);
    stroke: var(--waiting);
  }
  .switch circle {
    fill: var(--waiting);
  }
</style>

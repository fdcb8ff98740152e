<script lang="ts">
  import { asTitle } from '../why/words';
  import {
    lastName,
    LINE_HEIGHT,
    pathData,
    pathsTo,
    type Arrow,
    type Drawing,
    type DrawnState,
    type Figure,
  } from './drawing';
  import { lightOf, type LitPath } from './lit-path';
  import { shareOf, type Overlay } from './overlay';

  /** Below this scale a state shows only its name, in larger type, and only lit arrows have labels. */
  const FAR = 0.68;

  interface Props {
    drawing: Drawing;
    figure: Figure;
    path: LitPath | undefined;
    switches: Record<string, string[]>;
    /** It is shown in place of the path. */
    overlay: Overlay | undefined;
    scale: number;
    toggle: (stage: string) => void;
  }
  const { drawing, figure, path, switches, overlay, scale, toggle }: Props = $props();
  const id = $props.id();
  const state = $derived(path?.state ?? drawing.initial);
  const far = $derived(scale < FAR);

  function lookOf(arrow: Arrow): string {
    return overlay ? (shareOf(arrow.lights, overlay) ?? 'unlit') : lightOf(arrow, path);
  }

  function headOf(arrow: Arrow): string {
    const look = lookOf(arrow);
    return look === 'refused' ? 'unlit' : look === 'ahead' ? 'taken' : look;
  }

  /** Lit arrows are drawn last, over those that they cross. */
  const arrows = $derived(
    figure.arrows.toSorted((a, b) => Number(headOf(a) !== 'unlit') - Number(headOf(b) !== 'unlit')),
  );

  /** Whether a box stands for a state: it is that state, or a folded stage around it. */
  function standsFor({ name, open }: DrawnState, other: string): boolean {
    return name === other || (!open && other.startsWith(`${name}.`));
  }

  function switchesIn(box: DrawnState): string[] {
    const read = overlay
      ? overlay.switches.map(({ state: at, ours }): [string, string[]] => [at, [ours.name]])
      : Object.entries(switches);
    return [...new Set(read.flatMap(([at, names]) => (standsFor(box, at) ? names : [])))];
  }

  function valuesOf({ transition }: Arrow): string {
    const { from = '', guard } = transition ?? {};
    const tried = path?.steps.findLast((step) => pathsTo(step.state).includes(from) && step.reached)?.comparisons;
    const { values = [] } = tried?.find((comparison) => comparison.guard === guard) ?? {};
    return [guard, ...values.map(({ name, text }) => `${name}: ${text}`)].join('\n');
  }

  function press(event: KeyboardEvent, stage: string): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    toggle(stage);
  }
</script>

<svg
  class={{ far }}
  data-controller={drawing.controller}
  data-chart={drawing.id}
  data-state={state}
  role="group"
  aria-label="Statechart of {drawing.title}, in the state {pathsTo(state).map(lastName).map(asTitle).join(', ')}"
  viewBox="0 0 {figure.width} {figure.height}"
  width={figure.width * scale}
  height={figure.height * scale}
>
  <defs>
    {#each ['unlit', 'taken', 'both', 'ours', 'theirs'] as look (look)}
      <marker
        id="{id}-{look}"
        class={look}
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
  {#each figure.states.filter(({ open }) => open) as stage (stage.name)}{@render box(stage)}{/each}
  <g aria-hidden="true">
    {#each arrows as arrow (arrow)}
      <g class={lookOf(arrow)}>
        <path class="arrow" d={pathData(arrow)} marker-end="url(#{id}-{headOf(arrow)})" />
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
          <g
            class="end"
            transform="translate({arrow.end.x + arrow.end.width / 2} {arrow.end.y + arrow.end.height / 2})"
          >
            <title>Back to {asTitle(drawing.initial)}</title>
            <circle r="6.5" /><circle r="3.5" />
          </g>
        {/if}
      </g>
    {/each}
    {#each arrows as arrow (arrow)}
      {#if arrow.label}
        {const { x, y, width, height, lines } = $derived(arrow.label)}
        <g class={['label', lookOf(arrow)]} transform="translate({x + width / 2} {y + height / 2})">
          {#if arrow.transition?.guard}<title>{valuesOf(arrow)}</title>{/if}
          <g>
            <rect x={-width / 2} y={-height / 2} {width} {height} rx="8" />
            {#each lines as line, index (index)}<text y={13 + index * LINE_HEIGHT - height / 2}>{line}</text>{/each}
          </g>
        </g>
      {/if}
    {/each}
  </g>
  {#each figure.states.filter(({ open }) => !open) as leaf (leaf.name)}{@render box(leaf)}{/each}
  {#snippet box(own: DrawnState)}
    {const { name, about, x, y, width, height, lines, inside, open, calls } = $derived(own)}
    {const title = $derived(asTitle(lastName(name)))}
    {const visited = $derived(!overlay && !!path?.visited.includes(name))}
    {const share = $derived(overlay?.states.get(name))}
    {const read = $derived(switchesIn(own))}
    <g
      class={[
        'state',
        share,
        {
          open,
          visited,
          wrong: !overlay && standsFor(own, path?.wrongTurn ?? ''),
          current: !overlay && path && standsFor(own, state),
        },
      ]}
      data-node={name}
      data-lit={visited}
      data-share={share}
      transform="translate({x} {y})"
    >
      <title>{title}: {about}</title>
      {#if inside && !open}<rect class="pile" x="4" y="4" {width} {height} rx="9" />{/if}
      <rect {width} {height} rx="9" />
      <g aria-hidden="true">
        {#if far && !open}
          {const size = $derived(Math.min(20, (width - (inside ? 34 : 14)) / (title.length * 0.57)))}
          <text
            class="name"
            x={width / 2 - (inside ? 9 : 0)}
            y={height / 2 + size * 0.35}
            text-anchor="middle"
            style:font-size="{size}px"
          >
            {title}
          </text>
        {:else if far}
          <text class="name" x="12" y="27" style:font-size="20px">{title}</text>
        {:else}
          <text class="name" x="12" y="19">{title}</text>
          {#each lines as line, index (index)}<text x="12" y={34 + index * LINE_HEIGHT}>{line}</text>{/each}
          {#if calls}<path class="sign" transform="translate({width - 18} 9)" d="M0 3h9l-3-3M9 7h-9l3 3" />{/if}
        {/if}
      </g>
      {#if inside}
        <g
          class="fold"
          role="button"
          tabindex="0"
          aria-label="Stage {title}"
          aria-expanded={open}
          onclick={() => toggle(name)}
          onkeydown={(event) => press(event, name)}
        >
          <rect {width} height={open ? 40 : height} rx="9" />
          <path
            class="sign"
            transform="translate({width - 22} 8)"
            d="M0 0h14v14h-14zM3.5 7h7{open ? '' : 'M7 3.5v7'}"
          />
        </g>
      {/if}
      {#if read.length > 0}
        <g class="switch" transform="translate({width - 32} {height - 6})">
          <title>Reads the switch {read.join(', ')}</title>
          <rect width="22" height="12" rx="6" /><circle cx="16" cy="6" r="3.5" />
        </g>
      {/if}
      {#if !open && inside && overlay?.differing.some((other) => standsFor(own, other))}
        <g class="differs"><circle r="9" /><text y="4.5">≠</text></g>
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
    --line: var(--border-strong);
  }
  .taken,
  .ahead,
  .ours {
    --line: var(--accent);
    --soft: var(--accent-soft);
  }
  .theirs {
    --line: var(--waiting);
    --soft: var(--waiting-soft);
  }
  .both {
    --line: var(--text);
  }
  marker {
    fill: var(--line);
  }
  .arrow {
    fill: none;
    stroke: var(--line);
    stroke-linejoin: round;
  }
  :is(.taken, .ours, .theirs) .arrow {
    stroke-width: 2.5;
  }
  .theirs .arrow,
  .state.theirs > rect {
    stroke-dasharray: 7 4;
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
  .label:is(.taken, .ours, .theirs) rect {
    fill: var(--soft);
    stroke: var(--line);
  }
  .label:is(.taken, .ours, .theirs) text {
    fill: var(--line);
  }
  .far .label:not(.taken, .ours, .theirs) {
    display: none;
  }
  .far .label > g {
    scale: 1.35;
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
    transition:
      fill 0.15s,
      stroke 0.15s;
  }
  .name {
    fill: var(--text);
    font-size: 12.5px;
    font-weight: 620;
  }
  .sign {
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
  .state.both > rect {
    stroke: var(--line);
  }
  .state:is(.ours, .theirs) > rect {
    fill: var(--soft);
    stroke: var(--line);
    stroke-width: 2;
  }
  .state.open.open > rect {
    fill: var(--surface-sunken);
    stroke-width: 1.25;
  }
  .state > .pile.pile {
    fill: var(--surface);
    stroke-width: 1;
  }
  .fold {
    cursor: pointer;
  }
  .fold rect {
    fill: transparent;
  }
  .fold:hover rect {
    fill: color-mix(in srgb, var(--text) 7%, transparent);
  }
  .differs circle {
    fill: var(--waiting);
  }
  .differs text {
    fill: var(--surface);
    font-size: 14px;
    font-weight: 700;
    text-anchor: middle;
  }
  .current > rect {
    fill: var(--accent);
  }
  .current text {
    fill: var(--on-accent);
  }
  .current .sign {
    stroke: var(--on-accent);
  }
  .state.wrong > rect {
    stroke: var(--alarm);
    stroke-width: 3.5;
  }
  .wrong:not(.current) > rect {
    fill: var(--alarm-soft);
  }
  .switch rect {
    fill: var(--waiting-soft);
    stroke: var(--waiting);
  }
  .switch circle {
    fill: var(--waiting);
  }
</style>

<script lang="ts">
  import { drawSvg } from './draw/svg';
  import type { Tile } from './model/types';
  import { tileShapes } from './scene/tile';

  const SIZE = { width: 34, height: 24 };
  const BLANK = {
    uid: '',
    key: '',
    name: '',
    shortName: '',
    api: '',
    order: 0,
    deleting: false,
    chips: [],
    pods: [],
    podCount: 0,
  };
  const PHASES: [string, string][] = [
    ['Pending', 'Just made; nothing has been asked of the cloud'],
    ['Provisioning', 'The cloud is starting its instance'],
    ['Provisioned', 'The instance runs, but its Node has not joined'],
    ['Running', 'Its Node has joined the cluster'],
    ['Deleting', 'Being drained and shut down'],
    ['Failed', 'It will never run'],
  ];

  /** A sample is drawn by the code that draws the stage, but is no machine. */
  function sample(phase: string): (svg: SVGSVGElement) => void {
    const tile: Tile = { ...BLANK, phase, hue: 0 };
    const glyph = { id: phase, layer: 'tile', x: 2, y: 2, ...SIZE, shapes: tileShapes(tile, SIZE, 0) } as const;
    return (svg) => drawSvg(svg, { glyphs: [glyph], nowMs: 0, animate: false });
  }
</script>

<dl>
  {#each PHASES as [phase, meaning] (phase)}
    <dt><svg width="38" height="28" aria-hidden="true" {@attach sample(phase)}></svg>{phase}</dt>
    <dd>{meaning}</dd>
  {/each}
</dl>
<ul>
  <li><b>Colour</b> is the template revision, and nothing else.</li>
  <li><b>Slots</b>: one for each wanted machine. An empty one is a shortfall; a tile without one is surplus.</li>
  <li><b>Dots</b> are pods: hollow while they wait or start, faint while they leave.</li>
  <li><b>A ring</b> is a deadline running out.</li>
  <li><b>≠</b> means that an object's status differs from the truth, mostly for a moment.</li>
  <li><b>★</b> marks the authoritative one. Its paused mirror is pale.</li>
  <li><b>A small label</b> marks the last change, and a dashed outline what caused it.</li>
</ul>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--space-1) var(--space-3);
    align-items: center;
    margin: 0;
  }
  dt {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    font-weight: 600;
  }
  dd {
    margin: 0;
    color: var(--text-muted);
  }
  svg {
    stroke-linecap: round;
  }
  ul {
    display: grid;
    gap: var(--space-1);
    margin: var(--space-3) 0 0;
    padding: 0;
    list-style: none;
  }
</style>

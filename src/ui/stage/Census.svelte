<!-- How many machines are in each phase. In a fleet it stands in for the words that tiles have no room for. -->
<script lang="ts">
  import { plural } from '../../engine/rule';
  import type { Tile } from './model/types';
  import type { Glyph } from './scene/shapes';
  import { PHASE_ORDER, phaseWord } from './scene/tile';

  const { glyphs }: { glyphs: readonly Glyph[] } = $props();
  const tiles = $derived(glyphs.map(({ tile }) => tile).filter((tile): tile is Tile => tile !== undefined));
  const counts = $derived.by(() => {
    const found: [phase: string, count: number][] = [];
    for (const tile of tiles) {
      const word = phaseWord(tile);
      const known = found.find((entry) => entry[0] === word);
      if (known) known[1]++;
      else found.push([word, 1]);
    }
    return found.sort(([a], [b]) => PHASE_ORDER.indexOf(a) - PHASE_ORDER.indexOf(b));
  });
</script>

<p data-census>
  <strong>{plural(tiles.length, 'machine')}</strong>
  {#each counts as [phase, count] (phase)}<span class="muted">{count} {phase.replace(/^No /, 'with no ')}</span>{/each}
</p>

<style>
  p {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-content: center;
    gap: 0 var(--space-3);
    min-width: 0;
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    line-height: 1.15;
    white-space: nowrap;
  }
</style>

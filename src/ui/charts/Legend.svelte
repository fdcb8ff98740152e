<script lang="ts">
  import ArrowRightLeft from '@lucide/svelte/icons/arrow-right-left';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import Dot from '@lucide/svelte/icons/dot';
  import SquarePlus from '@lucide/svelte/icons/square-plus';
  import ToggleRight from '@lucide/svelte/icons/toggle-right';
</script>

<ul class="muted" aria-label="Legend">
  <li><span class="chip accent">guard?</span> held</li>
  <li><s class="chip">guard?</s> failed</li>
  <li><SquarePlus /> a stage: press to unfold it</li>
  <li><ArrowRightLeft /> makes a call or sleeps, so others can act</li>
  <li><ToggleRight color="var(--waiting)" /> reads a switch</li>
  <li><CircleDot /> back to the first state</li>
  <li><span class="chip">Name</span> leaves the stage for that state</li>
  <li><Dot strokeWidth={8} /> on entering a stage, or from any state in it</li>
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-4);
    margin: 0;
    padding: var(--space-2) var(--space-4);
    font-size: 0.75rem;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.4em;
  }
</style>

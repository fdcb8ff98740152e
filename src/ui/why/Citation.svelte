<script lang="ts">
  import type { Citation } from '../../cluster/why/reason';

  const { citation }: { citation: Citation } = $props();
</script>

<p class="muted" data-rule={citation.rule}>
  {#if citation.source}
    <a href={citation.source.url} target="_blank" rel="noreferrer">{citation.source.label}</a> ·
  {/if}
  <span class={citation.evidence}>{citation.basis}</span>
</p>

<style>
  p {
    font-size: 0.75rem;
    overflow-wrap: anywhere;
  }
  a {
    color: inherit;
  }
  .ran {
    color: var(--good);
  }
</style>

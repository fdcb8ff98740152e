<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Without a `fraction`, it shows only that work goes on. */
  const { label, fraction, children }: { label: string; fraction?: number; children?: Snippet } = $props();
</script>

<div>
  <label>
    <span class="muted">{label}</span>
    {#if fraction === undefined}<progress></progress>{:else}<progress value={fraction}></progress>{/if}
  </label>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-4);
  }

  label {
    flex: 1;
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
  }

  progress {
    display: block;
    width: 100%;
    accent-color: var(--accent);
  }
</style>

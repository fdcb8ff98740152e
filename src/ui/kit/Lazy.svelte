<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import { messageOf } from '../../engine/message-of';

  const {
    load,
    props,
  }: { load: () => Promise<{ default: Component<Props> | Component<Record<string, never>> }>; props: Props } = $props();
  // One promise for each loader. A new one would mount the part afresh, and lose its state.
  const loader = $derived(load);
  const loading = $derived(loader());
</script>

{#await loading}
  <p class="muted note" data-loading>Loading…</p>
{:then module}
  {const Loaded = module.default as Component<Props>}
  <svelte:boundary onerror={(error) => reportError(error)}>
    <Loaded {...props} />
    {#snippet failed(error, reset)}
      <p class="note" role="alert">
        This part could not be drawn: {messageOf(error)}
        <button class="button small" onclick={reset}>Try again</button>
      </p>
    {/snippet}
  </svelte:boundary>
{:catch}
  <p class="note" role="alert">This part of the page could not be fetched. Check the connection, and reload.</p>
{/await}

<style>
  .note {
    padding: var(--space-5);
    text-align: center;
  }
</style>

<!-- Who can open a link, and the setting that decides it. -->
<script lang="ts">
  import { isLoopback, parseBase } from '../../scenario/link-base';
  import { chosenBase, publicBase } from './base.svelte';

  const id = $props.id();
  const local = $derived(isLoopback(publicBase()));
  let text = $state(chosenBase.value ?? '');
  let refused = $state(false);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const base = text.trim() && parseBase(text.includes('://') ? text : `https://${text.trim()}`);
    refused = base === undefined;
    if (base !== undefined) chosenBase.set((text = base));
  }
</script>

{#if local}
  <p class="callout waiting" role="status">
    <strong>This link works only on your computer.</strong>
    Send the scenario file instead. Anyone who runs the playground can open that, or paste this link into Import.
  </p>
{/if}
{#if isLoopback(location.href) || chosenBase.value}
  <details>
    <summary>{local ? 'Is the playground published somewhere?' : `Links lead to ${publicBase()}`}</summary>
    <form onsubmit={save}>
      <label class="muted" for={id}>Its public address, which this browser remembers</label>
      <input
        {id}
        class="field"
        inputmode="url"
        placeholder="https://example.com/playground/"
        aria-invalid={refused}
        bind:value={text}
      />
      <button class="button">Save</button>
      {#if refused}<p class="callout alarm" role="alert">That is no http or https address.</p>{/if}
    </form>
  </details>
{/if}

<style>
  details {
    font-size: var(--text-small);
  }

  summary {
    color: var(--text-muted);
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-1) var(--space-2);
    margin-top: var(--space-2);
  }

  form label,
  form p {
    grid-column: 1 / -1;
  }
</style>

<!-- Text to copy. It stays in view, to be copied by hand where the browser refuses the clipboard. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';

  interface Props {
    label: string;
    text: string;
    rows?: number;
    /** Copies as soon as it is shown. */
    atOnce?: boolean;
  }

  const { label, text, rows = 1, atOnce = false }: Props = $props();
  const id = $props.id();
  let copied = $state<string>();
  let refused = $state(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      [copied, refused] = [text, false];
    } catch {
      refused = true;
    }
  }

  $effect(() => {
    if (atOnce) void copy();
  });
</script>

<div class="copy">
  <label for={id}>{label}</label>
  {#if rows > 1}
    <textarea {id} class="field" readonly {rows} value={text} onfocus={(event) => event.currentTarget.select()}
    ></textarea>
  {:else}
    <input {id} class="field" readonly value={text} onfocus={(event) => event.currentTarget.select()} />
  {/if}
  <button class="button primary" onclick={copy}>
    {#if copied === text}<Check /> Copied{:else}<Copy /> Copy{/if}
  </button>
  <p role="status" class={refused ? 'muted' : 'visually-hidden'}>
    {#if refused}The browser refused the clipboard. Select the text, and copy it.{:else if copied === text}Copied.{/if}
  </p>
</div>

<style>
  .copy {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: start;
    gap: var(--space-1) var(--space-2);
  }

  label,
  p {
    grid-column: 1 / -1;
    font-size: var(--text-small);
  }

  label {
    font-weight: 600;
  }

  .field {
    font: var(--text-small) / 1.5 var(--font-mono);
    resize: vertical;
  }

  button {
    min-width: 6.25rem;
  }
</style>

<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    close: () => void;
    children: Snippet;
  }

  const { title, wide = false, close, children }: Props = $props();
  const id = $props.id();

  function showModal(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    return (): void => queueMicrotask(() => (opener instanceof HTMLElement ? opener.focus() : undefined));
  }
</script>

<dialog class={{ wide }} aria-labelledby={id} closedby="any" onclose={close} {@attach showModal}>
  <div class="head">
    <h2 {id}>{title}</h2>
    <button class="button quiet icon" aria-label="Close" onclick={close}><X /></button>
  </div>
  <div class="body">{@render children()}</div>
</dialog>

<style>
  dialog {
    width: min(38rem, 100vw - 1rem);
    max-width: none;
    max-height: calc(100dvh - 2rem);
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
    color: inherit;
    box-shadow: var(--shadow-raised);
  }

  /* From the top, so that its controls stay where they are as it grows. */
  dialog.wide {
    margin-top: 1rem;
    width: min(66rem, 100vw - 1rem);
  }

  dialog::backdrop {
    background: light-dark(#171b2266, #000a);
  }

  .head {
    position: sticky;
    top: 0;
    z-index: 2;
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-3) var(--space-3) var(--space-2) var(--space-5);
    background: var(--surface);
  }

  h2 {
    font-size: 1.125rem;
  }

  .body {
    padding: var(--space-1) var(--space-5) var(--space-5);
  }

  @media (max-width: 40rem) {
    .head,
    .body {
      padding-inline: var(--space-4);
    }
  }
</style>

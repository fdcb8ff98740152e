<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    multiple?: boolean;
    folder?: boolean;
    onpick: (files: File[]) => void;
    children: Snippet;
  }

  const { multiple = false, folder = false, onpick, children }: Props = $props();
  let input: HTMLInputElement;

  function onchange(): void {
    const files = [...(input.files ?? [])];
    // So that the same file can be chosen again, once it is mended.
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<button class="button" onclick={() => input.click()}>{@render children()}</button>
<input bind:this={input} type="file" hidden {multiple} webkitdirectory={folder} {onchange} />

<script lang="ts">
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();
  const variants = $derived(Object.entries(session.scenario.variants ?? {}));
</script>

{#if variants.length > 1}
  <div class="variants" role="group" aria-label="Variant">
    {#each variants as [name, { title, kind }] (name)}
      <button
        class="button quiet small"
        aria-pressed={name === session.wanted.variant}
        data-variant={name}
        onclick={() => name !== session.wanted.variant && session.replace({ variant: name })}
      >
        {title ?? name}
        {#if session.run?.variantReleases[name]}<small class="release">{session.run.variantReleases[name]}</small>{/if}
        {#if kind && kind !== 'release' && !(title ?? name).toLowerCase().includes(kind)}<small>{kind}</small>{/if}
      </button>
    {/each}
  </div>
{/if}

<style>
  .variants {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    padding: 3px;
    border-radius: var(--radius);
    background: var(--surface-hover);
  }

  .variants .button {
    white-space: normal;
    overflow-wrap: anywhere;
  }

  .variants .button[aria-pressed='true'] {
    background: var(--surface);
  }

  small {
    font-style: italic;
    font-weight: 400;
  }

  .release {
    font-style: normal;
  }
</style>

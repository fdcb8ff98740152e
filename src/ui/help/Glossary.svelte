<script lang="ts">
  import { GLOSSARY } from '../prose/glossary';
</script>

<dl>
  {#each GLOSSARY as { name, meaning } (name)}
    <div>
      <dt>{name}</dt>
      <dd class="muted">{meaning}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr));
    gap: var(--space-4) var(--space-5);
    margin: 0;
    font-size: 0.875rem;
  }

  dt {
    font-weight: 650;
  }

  dd {
    margin: 0;
  }
</style>

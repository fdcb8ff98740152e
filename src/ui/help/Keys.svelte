<script lang="ts">
  import { PLACE_KEYS, PLAYBACK_KEYS } from '../frame/keys';

  const CAPS: Record<string, string> = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→' };
  const GROUPS = [
    { title: 'Playback', shortcuts: PLAYBACK_KEYS },
    { title: 'Open and close', shortcuts: PLACE_KEYS },
  ];
</script>

<div class="groups">
  {#each GROUPS as { title, shortcuts } (title)}
    <div>
      <h3 class="eyebrow">{title}</h3>
      <dl>
        {#each shortcuts as { key, does } (key)}
          <dt>{does}</dt>
          <dd>
            {#each key.split(/\+(?=.)/) as cap (cap)}<kbd>{CAPS[cap] ?? cap}</kbd>{/each}
          </dd>
        {/each}
      </dl>
    </div>
  {/each}
</div>
<p class="muted">Tab reaches every button and the stage. Enter selects a tile, and Escape closes a dialog.</p>

<style>
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
    gap: var(--space-2) var(--space-6);
  }

  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0.4rem var(--space-2);
    margin-block: var(--space-2) var(--space-4);
  }

  dl,
  p {
    font-size: 0.875rem;
  }

  dd {
    margin: 0;
    text-align: right;
  }

  kbd {
    margin-left: var(--space-1);
    padding: 0.1em 0.45em;
    border: 1px solid var(--border);
    border-bottom-width: 2px;
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
  }
</style>

<script lang="ts">
  import { commitUrl, isHypothetical, type SwitchValue } from '../../versions/switch';
  import { sinceText } from '../../versions/timeline';
  import type { SwitchState } from './release.query';

  const { state, flip }: { state: SwitchState; flip: (to: SwitchValue) => void } = $props();
  const word = (value: SwitchValue): string => (value === true ? 'on' : value === false ? 'off' : value);
</script>

<div class="switch" role="radiogroup" aria-label={state.name}>
  <div class="name">
    <code>{state.name}</code>
    <span class="chip">{state.component}</span>
    {#if isHypothetical(state)}<span class="chip waiting">hypothetical</span>{/if}
    {#if state.switchValue !== state.released}<span class="chip accent">flipped</span>{/if}
  </div>
  <div>
    {#each state.values as { value, means } (value)}
      <label>
        <input type="radio" name={state.name} checked={value === state.switchValue} onchange={() => flip(value)} />
        <span>
          <strong>{word(value)}:</strong>
          {means}
          {#each state.changes.filter(({ to }) => to === value) as change, index (index)}
            <a href={commitUrl(change)} target="_blank" rel="noopener noreferrer">
              Since {sinceText(change)} ({change.commit.slice(0, 9)})
            </a>
          {/each}
        </span>
      </label>
    {/each}
  </div>
</div>

<style>
  .switch {
    display: grid;
    grid-template-columns: 18rem minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
    font-size: 0.875rem;
  }

  .name {
    display: flex;
    flex-wrap: wrap;
    align-content: start;
    gap: var(--space-1);
  }

  code {
    width: 100%;
    font-size: var(--text-small);
    font-weight: 600;
  }

  label {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius-small);
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  label:has(:checked) {
    background: var(--accent-soft);
  }

  input {
    flex: none;
    margin: 0;
    translate: 0 0.1em;
  }

  a {
    margin-right: var(--space-2);
    font-size: var(--text-small);
  }

  @media (max-width: 48rem) {
    .switch {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>

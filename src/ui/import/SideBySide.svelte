<!-- One of the ticket's outputs beside the simulated one. -->
<script lang="ts">
  import type { Comparison } from '../../import/import';
  import { clockText } from '../kit/clock-text';

  const MOST_LINES = 200;

  const { comparison, open }: { comparison: Comparison; open: boolean } = $props();
  const { command, atMs, ticket, simulated, differences, marks, symptom } = $derived(comparison);
  const sides = $derived([
    { title: 'In the ticket', text: ticket },
    { title: `Here, at ${clockText(atMs)}`, text: simulated },
  ]);

  /** A row is marked by its name. Where no row is to blame, all are. */
  function differs(line: string): boolean {
    return differences.length > 0 && (marks.length === 0 || line.split(/[\s:/]+/).some((word) => marks.includes(word)));
  }
</script>

<details {open} data-comparison={differences.length > 0 ? 'differs' : 'agrees'}>
  <summary>
    <span class={['chip', differences.length > 0 ? 'alarm' : 'good']}>
      {differences.length > 0 ? 'Differs' : 'Agrees'}
    </span>
    {#if symptom}<span class="chip accent">Symptom</span>{/if}
    <code>{command}</code>
  </summary>
  {#each differences.slice(0, 5) as difference (difference)}<p class="difference">{difference}.</p>{/each}
  <div class="sides">
    {#each sides as { title, text } (title)}
      <figure>
        <figcaption class="eyebrow">{title}</figcaption>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
        <pre tabindex="0">{#each (text || 'Nothing.').split('\n').slice(0, MOST_LINES) as line, index (index)}<span
              class={{ marked: differs(line) }}>{`${line}\n`}</span
            >{/each}</pre>
      </figure>
    {/each}
  </div>
</details>

<style>
  summary {
    padding-block: var(--space-1);
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    cursor: pointer;
  }

  .difference {
    color: var(--alarm);
    overflow-wrap: anywhere;
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: var(--space-2);
    margin-block: var(--space-1) var(--space-2);
  }

  figure {
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
    margin: 0;
  }

  pre {
    max-height: 16rem;
    margin: 0;
    padding: var(--space-2);
    overflow: auto;
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    font-size: 0.6875rem;
  }

  .marked {
    background: var(--alarm-soft);
    color: var(--alarm);
    font-weight: 600;
  }
</style>

<script lang="ts">
  import { apiOf } from '../why/words';
  import type { ObjectDiff } from './change.query';

  const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '…': 'gap' };

  const { diff, from, to }: { diff: ObjectDiff; from: string; to: string } = $props();
</script>

<figure>
  <figcaption>
    <b>{apiOf(diff.key) ?? ''} {diff.label}</b>
    <span><span class="chip">− {from}</span> <span class="chip good">+ {to}</span></span>
  </figcaption>
  {#each diff.lines as line, index (index)}
    <div class={['line', KINDS[line.charAt(0)]]}><span>{line.charAt(0)}</span><span>{line.slice(1)}</span></div>
  {:else}
    <p class="muted">No difference shows in this API version.</p>
  {/each}
</figure>

<style>
  figure {
    margin: 0;
    overflow: clip;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    font-size: 0.75rem;
  }
  figcaption,
  p {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding: var(--space-1) var(--space-2);
  }
  figcaption {
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
  b {
    font-weight: 600;
  }
  .line {
    display: grid;
    grid-template-columns: 1rem minmax(0, 1fr);
    padding: 0 var(--space-2);
    font-family: var(--font-mono);
    font-size: 0.6875rem;
    white-space: pre-wrap;
    word-break: break-all;
  }
  .added {
    background: var(--good-soft);
    color: var(--good);
  }
  .removed {
    background: var(--surface-hover);
    color: var(--text-muted);
  }
  .gap {
    color: var(--accent);
  }
</style>

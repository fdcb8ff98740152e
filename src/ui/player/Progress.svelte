<!-- How far a long run has been computed, or where it was stopped. -->
<script lang="ts">
  import { plural } from '../../engine/rule';
  import { clockText } from '../kit/clock-text';
  import { ignoreSecondClick } from '../kit/single-click';
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();
  const { computing, progress } = $derived(session.runner);
</script>

{#if computing || session.run?.partial}
  <div class={['progress', { computing }]} role="group" aria-label="Simulation" onclickcapture={ignoreSecondClick}>
    {#if computing}<progress
        aria-label="Steps simulated"
        max={progress?.steps || 1}
        value={(progress?.stepsBegun || 0.5) - 0.5}
      ></progress>{/if}
    <span>
      <strong role="status">{computing ? 'Simulating' : 'This run is partial.'}</strong>
      <span class="muted" data-progress={progress?.nowMs}>
        {#if !computing}
          It was stopped at {clockText(session.run?.end.atMs ?? 0)}.
        {:else if progress}
          {#if progress.steps > 1}step {progress.stepsBegun} of {progress.steps} ·{/if}
          {clockText(progress.nowMs)}<span class="writes">&nbsp;· {plural(progress.writes, 'write')}</span>
        {/if}
      </span>
    </span>
    <button class="button small" onclick={() => (computing ? session.cancel() : session.runner.resume())}>
      {computing ? 'Cancel' : 'Compute the rest'}
    </button>
  </div>
{/if}

<style>
  .progress {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-1) var(--space-4);
    background: var(--waiting-soft);
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
  }

  /* Most runs end before it appears. */
  .computing {
    background: var(--accent-soft);
    animation: unseen 0.7s;
  }

  @keyframes unseen {
    from,
    to {
      height: 0;
      padding-block: 0;
      visibility: hidden;
    }
  }

  progress {
    width: 7rem;
    accent-color: var(--accent);
  }

  button {
    flex: none;
    margin-left: auto;
  }

  @media (max-width: 48rem) {
    progress,
    .writes {
      display: none;
    }
  }
</style>

<!-- What must be said before anything else: bad input, a limit, a run that differs from its link. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { describeProblem } from '../../scenario/problem';
  import { downloadDocument } from '../drafts/file';
  import type { Address } from '../session/address.svelte';
  import type { Session } from '../session/session.svelte';

  const { session, address }: { session: Session; address: Address } = $props();
  const { failure, run } = $derived(session);
</script>

{#if failure}
  <div class="callout alarm" role="alert">
    <div>
      <svelte:element this={run ? 'h2' : 'h1'} class="title" tabindex="-1">{failure.title}</svelte:element>
      {#each failure.problems as problem, index (index)}<p>{describeProblem(problem)}</p>{/each}
      <p class="muted">
        {run ? 'The page still shows the scenario from before.' : 'You can open one of the scenarios below instead.'}
      </p>
    </div>
    {#if run}<button class="button quiet icon" aria-label="Dismiss" onclick={() => (session.failure = undefined)}>
        <X />
      </button>{/if}
  </div>
{/if}
{#if session.document.trouble && session.pageView !== 'embed'}
  <div class="callout alarm" role="alert">
    <p><strong>Your changes are not saved.</strong> {session.document.trouble} Download the scenario to keep them.</p>
    <button class="button small" onclick={() => downloadDocument(session)}>Download the scenario</button>
  </div>
{/if}
{#if session.result}
  <div class="callout accent" role="status" data-result>
    <p><strong>You are looking at a result.</strong> Your scenario is as you left it. A change here starts a copy.</p>
    <button class="button small" onclick={() => session.leaveResult()}>Back to your scenario</button>
  </div>
{/if}
{#if run && address.changedRun === run}
  <div class="callout waiting" role="status">
    <p>
      <strong>This run differs from the one that was shared.</strong> The model has changed since the link was made, so its
      trace has another hash, and what you see may not be what the sender saw.
    </p>
    <button class="button quiet icon" aria-label="Dismiss" onclick={address.acceptChange}><X /></button>
  </div>
{/if}
{#if run?.limit}<p class="callout waiting" role="status">{run.limit} What came before it is shown.</p>{/if}

<style>
  .callout {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: var(--space-3);
    margin-block: var(--space-2) var(--space-3);
    padding-inline: var(--space-4);
    overflow-wrap: anywhere;
  }

  [data-result] {
    align-items: center;
    margin-block: 0;
    padding-block: var(--space-1);
  }

  .button {
    flex: none;
  }

  .title {
    margin-bottom: var(--space-1);
    color: var(--alarm);
    font-size: var(--text-large);
  }
</style>

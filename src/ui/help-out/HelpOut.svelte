<!-- Offers to look for remedies, if something is wrong with the run. The rest is loaded when that is asked for. -->
<script lang="ts">
  import LifeBuoy from '@lucide/svelte/icons/life-buoy';
  import type { Session } from '../session/session.svelte';
  import type * as helpQueries from './help.query';

  const { session }: { session: Session } = $props();
  const steps = $derived(session.run?.partial ? undefined : session.run?.steps);
  // svelte-ignore state_referenced_locally
  const problem = session.watch(session.queries<typeof helpQueries>().problemOf, (): [] | undefined => steps && []);
  /** The run that was asked about. Its remedies stay listed while one of them is looked at. */
  let asked = $state.raw<{ document: unknown; revision: unknown; problem: string }>();
  const open = $derived(asked?.document === session.document && asked.revision === session.document.current);

  function ask(): void {
    const { document } = session;
    asked = { document, revision: document.current, problem: problem.current ?? '' };
  }
</script>

{#if open && asked}
  {#key asked}
    {#await import('./Remedies.svelte') then { default: Remedies }}
      <Remedies {session} problem={asked.problem} />
    {:catch}
      <p class="callout alarm" role="alert">This part of the page could not be loaded.</p>
    {/await}
  {/key}
{:else if problem.current && steps && !session.quiz.keepsSecret}
  <div><button class="button small" data-help-out onclick={ask}><LifeBuoy /> What would help?</button></div>
{/if}

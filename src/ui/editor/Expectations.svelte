<!-- What is true at the playhead, each a click from being an expectation. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { messageOf } from '../../engine/message-of';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import type * as queries from './expect.query';

  const { session, close }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const { factsAt, withExpectation } = session.queries<typeof queries>();
  // svelte-ignore state_referenced_locally
  const facts = session.watch(factsAt, () => [session.moment, session.selection]);
  /** A new expectation goes after one that is watching, since a pause before that would move what it watches. */
  const watching = $derived.by(() => {
    const now = session.moment.atMs;
    return session.run?.steps.find(({ held, atMs, endMs }) => held !== undefined && atMs < now && now < endMs);
  });
  let busy = $state(false);
  let refusal = $state<string>();

  async function add(fact: queries.Fact): Promise<void> {
    session.player.pause();
    const { moment, scenario } = session;
    [busy, refusal] = [true, undefined];
    try {
      const expecting = await withExpectation(moment.atMs, fact);
      if (session.wanted.scenario !== scenario) refusal = 'The scenario has changed meanwhile. Try again.';
      else if (await session.replace({ scenario: expecting }, moment)) close();
    } catch (error) {
      refusal = messageOf(error);
    } finally {
      busy = false;
    }
  }
</script>

<div class="facts" role="group" aria-label="Expectations to add">
  <p class="muted">
    {#if watching}Another expectation is watching until {clockText(watching.endMs)}. Expect that, by then, still…
    {:else}At {clockText(session.moment.atMs)}, expect that…{/if}
    {session.selection ? '' : '(Select a machine or a set for more.)'}
  </p>
  {#each facts.current ?? [] as fact (fact.expect)}
    <button class="button small" disabled={busy} onclick={() => add(fact)}><Plus /> {fact.name}</button>
  {/each}
  {#if refusal}<p class="callout alarm" role="alert">{refusal}</p>{/if}
</div>

<style>
  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3);
    background: var(--surface-sunken);
  }

  p {
    flex-basis: 100%;
  }

  .button {
    white-space: normal;
    text-align: start;
  }
</style>

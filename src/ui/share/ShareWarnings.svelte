<script lang="ts">
  import { describeProblem } from '../../scenario/problem';
  import type { Session } from '../session/session.svelte';
  import type * as queries from './share.query';

  const MOST_SHOWN = 6;

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const secrets = session.watch(session.queries<typeof queries>().typedSecrets, () => []);
  // svelte-ignore state_referenced_locally
  const values = session.watch(session.queries<typeof queries>().typedValues, () => []);
  const problem = $derived(session.result ? undefined : session.editor.problems[0]);
</script>

{#if problem}
  <p class="callout alarm" role="alert">
    <strong>Your latest text is left out,</strong> because it has an error ({describeProblem(problem)}). This is the
    last version that ran.
  </p>
{/if}
{#if secrets.current}
  <p class="callout alarm" role="alert">
    <strong>
      This scenario holds the data of a Secret{secrets.current.length > 0 ? `: ${secrets.current.join(', ')}` : ''}.
    </strong>
    Anyone who gets it can read that data.
  </p>
{/if}
{#if values.current?.length}
  {const more = $derived(values.current.length - MOST_SHOWN)}
  <div class="callout waiting" role="status">
    <strong>Is any of this private?</strong> It goes out as it was typed, though the simulation does not need it.
    <ul class="bare-list">
      {#each values.current.slice(0, MOST_SHOWN) as value (value)}<li><code>{value}</code></li>{/each}
      {#if more > 0}<li>and {more} more</li>{/if}
    </ul>
  </div>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-2);
    margin-top: var(--space-2);
  }

  li {
    max-width: min(100%, 20rem);
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>

<script lang="ts">
  import { describeProblem } from '../../scenario/problem';
  import type { Session } from '../session/session.svelte';
  import type * as queries from './share.query';

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const secrets = session.watch(session.queries<typeof queries>().typedSecrets, () => []);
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

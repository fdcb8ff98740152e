<!-- A scenario in a sentence, and its variants. -->
<script lang="ts">
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import { standingOf } from '../story/standing';
  import Variants from './Variants.svelte';

  const { session, text }: { session: Session; text: string | undefined } = $props();
  /** A bug's summary tells of the bug, which this run may not have. */
  const absent = $derived(
    session.scenario.category === 'bug' && !session.quiz.keepsSecret && standingOf(session.run).tone === 'good',
  );
</script>

<div class="row">
  <div class="lead muted">
    {#if text}
      {#if absent}<span class="chip good">No bug in this run</span>{/if}
      <Prose {session} {text} />
    {/if}
  </div>
  <Variants {session} />
</div>

<style>
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-5);
    min-height: 2.25rem;
    overflow-wrap: anywhere;
  }

  .lead {
    flex: 1 1 26rem;
    line-height: 1.35;
  }

  .chip {
    float: left;
    margin-right: var(--space-2);
  }
</style>

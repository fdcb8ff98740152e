<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check-big';
  import type { Task } from '../../scenario/format';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();

  async function show({ variant, solution }: Task): Promise<void> {
    if (variant !== undefined && variant !== session.variant)
      await session.replace({ variant }, ({ opening }) => opening);
    if (solution === undefined || !session.run) return session.player.play();
    await session.runner.finished();
    session.seek(session.run.end);
    await session.act({ run: solution });
  }
</script>

<ul class="bare-list" aria-live="polite">
  {#each session.scenario.tasks ?? [] as task, index (index)}
    {const done = $derived(session.quiz.doneTasks.includes(task.text))}
    <li class={{ done }} data-task-done={done}>
      {#if done}<CircleCheck /><span class="visually-hidden">Done:</span>{:else}<Circle />{/if}
      <div><Prose {session} text={task.text} earlier /></div>
      {#if !done && (task.solution ?? task.variant) !== undefined}<button
          class="button quiet small"
          onclick={() => show(task)}
        >
          Show me
        </button>{/if}
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    padding-block: var(--space-1);
  }

  li > :global(svg) {
    margin-top: 0.18em;
    color: var(--border-strong);
  }

  .done > :global(svg) {
    color: var(--good);
  }

  div {
    flex: 1;
    min-width: 0;
  }

  .button {
    margin-block: -0.2rem;
    color: var(--accent);
  }
</style>

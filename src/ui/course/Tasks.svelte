<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check-big';
  import type { Task } from '../../scenario/format';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();
  const tasks = $derived(session.scenario.tasks ?? []);
  const isDone = ({ text }: Task): boolean => session.quiz.doneTasks.includes(text);

  /** The variant to change to, if the task cannot be done in this one. */
  function elsewhere({ variant, only = [] }: Task): string | undefined {
    const fitting = variant === undefined ? only : [variant];
    return fitting.includes(session.variant ?? '') ? undefined : fitting[0];
  }

  async function show(task: Task): Promise<void> {
    const { solution } = task;
    const variant = elsewhere(task);
    if (variant !== undefined) await session.replace({ variant }, ({ opening }) => opening);
    if (solution === undefined || !session.run) return session.player.play();
    await session.runner.finished();
    session.seek(session.run.end);
    await session.act({ run: solution });
  }
</script>

<ul class="bare-list" aria-live="polite">
  {#each tasks as task, index (index)}
    {const done = $derived(isDone(task))}
    {const needed = $derived(done || task.variant !== undefined ? undefined : elsewhere(task))}
    <li class={{ done }} data-task-done={done}>
      {#if done}<CircleCheck /><span class="visually-hidden">Done:</span>{:else}<Circle />{/if}
      <div>
        <Prose {session} text={task.text} earlier />
        {#if needed}<small class="muted">
            Needs the variant “{session.scenario.variants?.[needed]?.title ?? needed}”.
          </small>{/if}
      </div>
      {#if !done && (task.solution ?? task.variant) !== undefined}<button
          class="button quiet small"
          onclick={() => show(task)}
        >
          Show me
        </button>{/if}
    </li>
  {/each}
</ul>
{#if session.run?.obstacles.length && !tasks.every(isDone)}
  <p class="muted">No task is ticked off while the run does not go as written.</p>
{/if}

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

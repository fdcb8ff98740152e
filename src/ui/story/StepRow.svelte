<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import Trash from '@lucide/svelte/icons/trash';
  import X from '@lucide/svelte/icons/x';
  import { expectationName } from '../../scenario/expectation-name';
  import { clockText } from '../kit/clock-text';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import Transcript from '../terminal/Transcript.svelte';
  import type { StepSummary } from '../worker/summary';
  import TodoStep from './TodoStep.svelte';

  interface Props {
    session: Session;
    step: StepSummary;
    /** It is an action, not one of the scenario's steps. */
    own: boolean;
    say: string | undefined;
    earlier: string;
    when: 'past' | 'now' | 'ahead';
  }

  const { session, step, own, say, earlier, when }: Props = $props();
  const expectation = $derived(step.held !== undefined);
  // Neither a verdict nor a later step may give away the answer to a question.
  const secret = $derived.by(() => {
    const { current } = session.quiz;
    return session.quiz.hides(step) || (!!current && when === 'ahead' && step.start.atMs > current.asked.atMs);
  });
  const setup = $derived(!own && session.scenario.steps?.[step.index]?.setup);
  const failed = $derived(!expectation && step.exitCode !== 0);
  const unfolded = $derived((when === 'now' && !setup) || failed);

  function remove(): void {
    void session.removeAction(session.scenario.actions?.[step.index]);
  }
</script>

<li
  class={when}
  aria-current={when === 'now' ? 'step' : undefined}
  data-expectation={expectation ? expectationName(step) : undefined}
  data-held={secret ? undefined : step.held}
>
  <button class="time" aria-label="Go to {clockText(step.atMs)}" onclick={() => session.seek(step.start)}>
    {clockText(step.atMs)}
  </button>
  <div class="what">
    {#if say && !secret}<Prose {session} text={say} {earlier} />{/if}
    {#if expectation}
      <p>
        {#if secret}A test, hidden until you have predicted.
        {:else if session.run?.obstacles.length}<span class="chip"><CircleHelp /> Unknown</span>
        {:else if step.held}<span class="chip good"><Check /> Holds</span>
        {:else}<span class="chip alarm"><X /> Broken</span>{/if}
        {secret ? '' : step.name}
      </p>
    {:else if step.todo !== undefined}
      <TodoStep {session} {step} />
    {:else if failed}
      <p><span class="chip alarm"><X /> Failed with exit code {step.exitCode}</span></p>
    {/if}
    {#if step.todo === undefined && step.command.trim() && !(secret && expectation)}
      <details open={(unfolded && !expectation) || !(say ?? step.name ?? setup)}>
        <summary>
          {expectation ? 'How it is tested' : own ? 'Your command' : setup ? 'Setting up' : 'Commands and output'}
        </summary>
        <Transcript command={step.command} stdout={secret ? '' : step.stdout} stderr={secret ? '' : step.stderr} />
      </details>
    {/if}
  </div>
  {#if own}<button
      class="button quiet icon small"
      aria-label="Remove this action"
      title="Remove this action"
      onclick={remove}
    >
      <Trash />
    </button>{/if}
</li>

<style>
  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    margin-inline: calc(-1 * var(--space-2));
    padding: var(--space-2);
    border-left: 2px solid transparent;
    border-radius: var(--radius-small);
  }

  .now {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent-soft) 50%, var(--surface));
  }

  .ahead {
    color: var(--text-muted);
  }

  .time {
    flex: none;
    min-width: 2.5rem;
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font-size: 0.75rem;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    text-align: left;
    cursor: pointer;
  }

  .time:hover {
    text-decoration: underline;
  }

  .what {
    flex: 1;
    min-width: 0;
  }

  .chip :global(svg) {
    align-self: center;
  }

  .chip {
    align-items: baseline;
  }

  summary {
    padding-block: 0.2rem;
    color: var(--text-muted);
    font-size: 0.75rem;
    cursor: pointer;
  }

  details :global(pre) {
    padding: var(--space-2);
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    font-size: 0.75rem;
  }
</style>

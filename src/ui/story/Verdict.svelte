<!-- One expectation: expected against actual. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { expectationName } from '../../scenario/expectation-name';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import type { StepSummary } from '../worker/summary';
  import type { Comparison, Reading } from './comparison';

  const { session, step }: { session: Session; step: StepSummary } = $props();
  const written = $derived(session.scenario.steps?.[step.index] ?? {});
  const { expected, happened = {}, subject, behind = [] } = $derived<Partial<Comparison>>(step.compared ?? {});
  const when = $derived.by(() => {
    const { within, throughout } = written;
    if (step.held) return throughout ? `for all of ${throughout}, up to` : 'at';
    return within ? `still after ${within}, at` : 'at';
  });
  const hidden = $derived(session.quiz.hides(step));
  const unsure = $derived(!!session.run?.obstacles.length);
  const overtaken = $derived(
    session.canUndo && !!session.run?.actions.some(({ atMs, endMs }) => atMs <= step.decision.atMs && endMs > atMs),
  );
</script>

{#snippet reading({ words, value, after }: Reading)}
  {#if words}<span class="words">{words}</span>{/if}
  {#if value}<code>{value}</code>{/if}
  {#if after}<span class="words">{after}</span>{/if}
{/snippet}

<div class={['callout', !hidden && !unsure && (step.held ? 'good' : 'alarm')]} data-compared={expectationName(step)}>
  <dl>
    <dt>Expected</dt>
    <dd>
      <strong class="name">{expectationName(step)}{expected && !hidden ? ':' : ''}</strong>
      {#if expected && !hidden}{@render reading(expected)}{/if}
    </dd>
    <dt>Happened</dt>
    <dd class="actual">
      {#if hidden}
        <CircleHelp />
        <span>Play on to see, or <button onclick={() => session.quiz.record('done')}>show it now</button></span>
      {:else}
        {#if unsure}<CircleHelp />{:else if step.held}<CircleCheck />{:else}<CircleX />{/if}
        <span class="visually-hidden">{unsure ? '' : step.held ? 'As expected:' : 'Not as expected:'}</span>
        {@render reading(happened)}
        {#each behind as one, index (index)}
          <span class="behind">
            {one.subject}: {@render reading(one.output ? { value: one.output } : { words: 'nothing' })}
          </span>
        {/each}
        <small>
          {subject ? `${subject},` : ''}
          {when}
          <button aria-label="Go to {clockText(step.decision.atMs)}" onclick={() => session.seek(step.decision)}>
            {clockText(step.decision.atMs)}
          </button>.
          {#if unsure}Unknown. It {step.held ? 'held' : 'broke'} here, which shows nothing.
          {:else if step.surprise && overtaken}Your change came before it.
          {:else if step.surprise && step.held}The scenario lists it as broken.{/if}
        </small>
      {/if}
    </dd>
  </dl>
</div>

<style>
  .callout {
    padding-block: var(--space-2);
    font-size: 0.875rem;
    line-height: 1.4;
    overflow-wrap: anywhere;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-1) var(--space-3);
    margin: 0;
  }

  dt {
    color: var(--text-muted);
    font-size: 0.75rem;
    font-weight: 600;
  }

  dd {
    margin: 0;
  }

  .name {
    font-weight: 600;
  }

  .actual :global(svg) {
    vertical-align: -0.2em;
  }

  .alarm .actual {
    color: var(--alarm);
  }

  .good .actual {
    color: var(--good);
  }

  .words,
  code {
    white-space: pre-wrap;
  }

  .actual .words {
    font-weight: 550;
  }

  code {
    padding: 0.1em 0.35em;
    border-radius: 0.25rem;
    background: var(--surface);
    font-weight: 600;
    box-decoration-break: clone;
  }

  .behind + .behind,
  small {
    display: block;
  }

  small {
    color: var(--text-muted);
    font-size: 0.75rem;
  }

  button {
    padding: 0;
    border: 0;
    background: none;
    text-decoration: underline;
    text-underline-offset: 0.15em;
    cursor: pointer;
  }
</style>

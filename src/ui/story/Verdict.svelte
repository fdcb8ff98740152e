<!-- One expectation: expected against actual. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { expectationName } from '../../scenario/expectation-name';
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import type { StepSummary } from '../worker/summary';
  import { actualText, wantedText } from './wording';

  const { session, step }: { session: Session; step: StepSummary } = $props();
  const written = $derived(session.scenario.steps?.[step.index] ?? {});
  const wanted = $derived(wantedText(written));
  const hidden = $derived(session.quiz.hides(step));
  const unsure = $derived(!!session.run?.obstacles.length);
  const overtaken = $derived(
    session.canUndo && !!session.run?.actions.some(({ atMs, endMs }) => atMs <= step.decision.atMs && endMs > atMs),
  );
  const output = $derived((step.stdout + step.stderr).trim());
</script>

<div class={['callout', !hidden && !unsure && (step.held ? 'good' : 'alarm')]}>
  <dl>
    <dt>Expected</dt>
    <dd><strong class="name">{expectationName(step)}</strong></dd>
    <dt>Actual</dt>
    <dd class="actual">
      {#if hidden}
        <CircleHelp />
        <span>Play on to see, or <button onclick={() => session.quiz.record('done')}>show it now</button></span>
      {:else}
        {#if unsure}<CircleHelp />{:else if step.held}<CircleCheck />{:else}<CircleX />{/if}
        <span>
          {#if unsure}Unknown. It {step.held ? 'held' : 'broke'} here, which shows nothing.{:else}{actualText(
              step,
              written,
            )}{/if}
          {#if !unsure && step.surprise && overtaken}Your change came before it.
          {:else if !unsure && step.surprise && step.held}The scenario lists it as broken.{/if}
          <button onclick={() => session.seek(step.decision)}>Go to {clockText(step.decision.atMs)}</button>
        </span>
      {/if}
    </dd>
    {#if !hidden && !step.held && wanted === undefined}
      <dt>Seen</dt>
      <dd class="seen">{output.slice(0, 400) || `Its script exited with ${step.exitCode}.`}</dd>
    {:else if !hidden && !step.held}
      <dt>Wanted</dt>
      <dd><code>{wanted}</code></dd>
      <dt>Got</dt>
      <dd>
        <code>{output.slice(0, 400) || 'no output'}{step.exitCode === 0 ? '' : ` (exit code ${step.exitCode})`}</code>
      </dd>
    {/if}
  </dl>
</div>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.125rem var(--space-3);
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
    display: block;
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

  code,
  .seen {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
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

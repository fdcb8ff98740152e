<!-- A reconcile in words, step by step. Without one, the chart's states and transitions. -->
<script lang="ts">
  import { plural } from '../../engine/rule';
  import { clockText } from '../kit/clock-text';
  import Citation from '../why/Citation.svelte';
  import Grounds from '../why/Grounds.svelte';
  import { asTitle, inWords } from '../why/words';
  import { lastName, levelsIn, pathsTo, type Arrow, type Drawing } from './drawing';
  import type { LitPath } from './lit-path';

  const { drawing, path }: { drawing: Drawing; path: LitPath | undefined } = $props();
  const levels = $derived(levelsIn(drawing.root));

  function inSentence({ event, guard, to }: NonNullable<Arrow['transition']>): string {
    const when = [event && event !== 'ok' && `on ${inWords(event)}`, guard && `if ${inWords(guard)}`].filter(Boolean);
    return `${when.join(', ') || 'then'}: ${asTitle(lastName(to))}`;
  }
</script>

{#snippet title(state: string)}
  {#each pathsTo(state).slice(0, -1) as stage (stage)}<span class="muted">
      {`${asTitle(lastName(stage))} › `}
    </span>{/each}<b>{asTitle(lastName(state))}</b>
{/snippet}

<div class="path">
  {#if path}
    {#if path.decision}<p class="decision">{path.decision}</p>{/if}
    <p>
      <b>{drawing.companion ? 'The last move' : 'Reconcile'} of {path.name}</b>
      {path.startMs < 0 ? 'before the run began' : `at ${clockText(path.startMs, true)}`}{path.repeats > 1
        ? `, the same ${path.repeats} times`
        : ''}.
      <span class="muted">{path.woken}</span>
    </p>
    {#if path.stepsBefore > 0}<p class="muted">After {plural(path.stepsBefore, 'earlier step')}:</p>{/if}
    <ol>
      {#each path.steps as { state, reached, failed, notes, comparisons, switches }, index (index)}
        <li class={{ reached }} aria-current={index === path.current ? 'step' : undefined}>
          <p>
            {@render title(state)}
            {#if failed && reached}<span class="chip alarm">failed</span>{/if}
            {#if !reached}<span class="visually-hidden">still to come</span>{/if}
          </p>
          {#if reached}
            {#each notes as { text, citation }, index (index)}
              <p>{text}</p>
              <Citation {citation} />
            {/each}
            <Grounds {comparisons} {switches} />
          {/if}
        </li>
      {/each}
    </ol>
    {#if path.stepsAfter > 0}<p class="muted">And {plural(path.stepsAfter, 'more step')}.</p>{/if}
    {#if path.error}<p class="callout alarm">The reconcile ends with an error: {path.error}</p>{/if}
  {:else}
    <p class="muted">It has not run by this point of the run. These are its states.</p>
    <ol>
      {#each levels.flatMap(({ states }) => states) as { name, about } (name)}
        <li>
          <p>{@render title(name)}. {about}.</p>
          <p class="muted">
            {levels
              .flatMap(({ arrows }) => arrows)
              .flatMap(({ transition }) => (transition?.from === name ? [transition] : []))
              .map(inSentence)
              .join('; ')}
          </p>
        </li>
      {/each}
    </ol>
  {/if}
</div>

<style>
  .path {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4) var(--space-4);
    font-size: var(--text-small);
  }
  .decision {
    font-size: 0.875rem;
    font-weight: 550;
  }
  b {
    font-weight: 620;
  }
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.125rem;
    padding: 0 0 var(--space-2) 1.25rem;
  }
  li::before {
    position: absolute;
    top: 0.3rem;
    left: 0;
    width: 0.625rem;
    height: 0.625rem;
    border: 2px solid var(--border-strong);
    border-radius: 50%;
    content: '';
  }
  li:not(:last-child)::after {
    position: absolute;
    inset: 1.1rem auto -0.15rem calc(0.3125rem - 1px);
    border-left: 2px solid var(--border);
    content: '';
  }
  .reached::before {
    border-color: var(--accent);
  }
  [aria-current]::before {
    background: var(--accent);
  }
  [aria-current] b {
    color: var(--accent);
  }
</style>

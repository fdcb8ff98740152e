<!-- Predict, then reveal. It takes the place of its children while playback is paused for it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Snippet } from 'svelte';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import { sayAt } from '../player/script';

  const { session, children }: { session: Session; children: Snippet } = $props();
  const { quiz } = $derived(session);
  const { current, showing, guess } = $derived(quiz);
  const textOf = (right: boolean[] = []): string =>
    current?.choices.flatMap(({ text }, index) => (right[index] ? text : [])).join('; ') ?? '';
  const rightThen = $derived(textOf(guess?.right));
  const rightNow = $derived(textOf(current?.right));
  const guessedIn = $derived(
    guess?.variant === undefined || guess.variant === session.variant
      ? 'before your change'
      : `in “${session.scenario.variants?.[guess.variant]?.title ?? guess.variant}”`,
  );
  const say = $derived(session.run && sayAt(session.scenario, session.run, session.moment).say);
  let region: HTMLElement;

  $effect(() => {
    const own = quiz;
    own.shown = true;
    return (): void => void (own.shown = false);
  });

  function answer(choice: number | 'done'): void {
    quiz.answer(choice);
    // The button is about to go, and the keyboard must not lose its place.
    region.parentElement?.querySelector<HTMLElement>('.play')?.focus({ preventScroll: true });
  }

  /** Whoever pressed Play gets the focus here; whoever is busy elsewhere keeps it. */
  function takeFocus(element: HTMLElement): void {
    const active = document.activeElement;
    if (active === document.body || active?.matches('.play')) element.focus({ preventScroll: true });
  }
</script>

<div bind:this={region}>
  {#if current && showing === 'question'}
    <section class="ask" aria-label="Predict" tabindex="-1" {@attach takeFocus}>
      {#if say}<div class="muted"><Prose {session} text={say} /></div>{/if}
      <div class="lead">
        <span class="chip accent">Predict</span><Prose {session} text={current.question} earlier={say} />
      </div>
      <div class="choices">
        {#each current.choices as { text }, index (index)}
          <button class="button" onclick={() => answer(index)}>{text}</button>
        {/each}
        <button class="button quiet" onclick={() => answer('done')}>Skip</button>
      </div>
    </section>
  {:else if current && showing === 'answer'}
    {const right = $derived(guess?.right[guess.choice])}
    <section class="ask" aria-label="Answer" tabindex="-1" {@attach takeFocus}>
      <div class="lead">
        <span class={['chip', right ? 'good' : 'waiting']}>
          {#if right}<Check /> You were right{:else}Not this time{/if}
        </span>
        <p>{rightThen || 'None of the choices came true.'}</p>
      </div>
      {#if rightNow !== rightThen}
        <p>That was {guessedIn}. In this run: <strong>{rightNow || 'none of the choices'}</strong>.</p>
      {/if}
      {#if current.because && (rightThen || rightNow)}<Prose {session} text={current.because} />{/if}
      <div class="choices"><button class="button" onclick={() => answer('done')}>Go on</button></div>
    </section>
  {:else}
    {@render children()}
  {/if}
</div>

<style>
  .ask {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
    border-left: 3px solid var(--accent);
    background: color-mix(in srgb, var(--accent-soft) 45%, var(--surface));
    line-height: 1.4;
  }

  .lead {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    font-size: var(--text-large);
    font-weight: 600;
  }

  .chip {
    flex: none;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .button {
    padding-block: var(--space-1);
    text-align: left;
    white-space: normal;
  }

  .button:not(.quiet) {
    border-color: var(--accent);
  }

  @media (max-width: 48rem) {
    .ask {
      padding-inline: var(--space-3);
      font-size: 0.875rem;
    }

    .lead {
      flex-wrap: wrap;
      font-size: inherit;
    }
  }
</style>

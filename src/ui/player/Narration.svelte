<!-- The scenario's own words for the present step, and under them one sentence from the trace. -->
<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import type * as narration from './narration.query';
  import { sayAt } from './script';

  const { session }: { session: Session } = $props();
  const { player } = $derived(session);
  // svelte-ignore state_referenced_locally
  const latest = session.watch(session.queries<typeof narration>().narrate, () => [player.glimpsed, player.exact]);

  const lines = $derived.by((): narration.Line[] => {
    const { who, text } = session.turn.here?.did ?? {};
    return who && text
      ? [{ who, tone: session.turn.here?.switch ? 'alarm' : 'accent', text, form: 'sentence' }]
      : (latest.current ?? []);
  });

  const told = $derived(session.run && sayAt(session.scenario, session.run, player.glimpsed));
  const read = $derived([session.scenario.summary, session.scenario.about, told?.earlier, told?.say].join(' '));
</script>

<div class="narration" data-narration>
  <div class="say" aria-live="polite">
    {#if told?.say}<Prose {session} text={told.say} earlier={[session.scenario.summary, told.earlier].join(' ')} />{/if}
    {#if told?.overtaken && session.canUndo}<small class="muted">
        Written for the scenario without your changes.
      </small>{/if}
  </div>
  <div aria-live={player.playing || player.scrubbing ? 'off' : 'polite'} aria-atomic="true">
    {#each lines as line, index (index)}
      <div class="line">
        {#if index === 0 && player.replaying?.step}<span class="chip">
            {player.replaying.step} of {player.replaying.steps}
          </span>{/if}
        <span class={['chip', line.tone]}>{line.who}{line.tone === 'waiting' ? ' waits' : ''}</span>
        <div class="text">
          {#if line.form === 'command'}
            <code class="muted" title={line.text}>{line.text.replaceAll('\\\n', '').replaceAll('\n', ' ⏎ ')}</code>
          {:else}
            <Prose {session} text={line.text} plain={line.form === 'sentence'} earlier={player.playing || read} />
          {/if}
          {#if line.source}
            {const label = $derived(`Upstream source: ${line.source.symbol}`)}
            <a href={line.source.url} target="_blank" rel="noopener noreferrer" aria-label={label} title={label}>
              <ExternalLink />
            </a>
          {/if}
        </div>
      </div>
    {:else}
      {#if latest.current && !player.playing}
        <p class="muted">
          {player.atEnd
            ? 'Change something on the stage, and each decision that follows is told here.'
            : 'Press Play to watch, or step from one change to the next.'}
        </p>
      {/if}
    {/each}
  </div>
</div>

<style>
  .narration {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-1);
    min-height: 5.75rem;
    padding: var(--space-2) var(--space-4) 0;
  }

  .say {
    font-size: 1rem;
    font-weight: 550;
    line-height: 1.4;
  }

  .say > :global(.prose),
  .say :global(p:only-child) {
    display: inline;
  }

  small {
    font-size: 0.75rem;
    font-weight: 400;
  }

  .line {
    font-size: 0.9rem;
    line-height: 1.4;
  }

  .line + .line {
    margin-top: 0.125rem;
  }

  .line:has(code.muted) {
    display: flex;
    align-items: baseline;
  }

  .chip {
    flex: none;
    margin-right: var(--space-1);
  }

  .text,
  .text :global(.prose),
  .text :global(p) {
    display: inline;
    min-width: 0;
  }

  code {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  a {
    color: var(--text-muted);
    font-size: 0.8em;
    vertical-align: -0.15em;
  }

  @media (max-width: 48rem) {
    .narration {
      min-height: 7rem;
      font-size: var(--text-small);
      padding-inline: var(--space-3);
    }

    .say {
      font-size: 0.875rem;
    }

    .line {
      font-size: inherit;
    }
  }
</style>

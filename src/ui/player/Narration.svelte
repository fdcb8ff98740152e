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
  const latest = session.watch(session.queries<typeof narration>().narrate, () => [
    session.moment,
    !player.playing && !player.scrubbing,
  ]);
  const line = $derived(latest.current);
  const told = $derived(session.run && sayAt(session.scenario, session.run, session.moment));
</script>

<div class="narration" data-narration>
  <div class="say" aria-live="polite">
    {#if told?.say}<Prose {session} text={told.say} earlier={told.earlier} />{/if}
  </div>
  <div class="line" aria-live={player.playing || player.scrubbing ? 'off' : 'polite'} aria-atomic="true">
    {#if line}
      <span class={['chip', line.tone]}>{line.who}{line.tone === 'waiting' ? ' waits' : ''}</span>
      <div class="text">
        {#if line.form === 'command'}
          <code title={line.text}>{line.text.replaceAll('\n', ' ⏎ ')}</code>
        {:else}
          <Prose
            {session}
            text={line.text}
            plain={line.form === 'sentence'}
            earlier={player.playing || (told?.say ?? '')}
          />
        {/if}
        {#if line.source}
          <a
            href={line.source.url}
            target="_blank"
            rel="noopener noreferrer"
            aria-label="Upstream source: {line.source.symbol}"
            title="Upstream source: {line.source.symbol}"
          >
            <ExternalLink />
          </a>
        {/if}
      </div>
    {/if}
  </div>
</div>

<style>
  .narration {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-1);
    min-height: 5.75rem;
    padding: var(--space-3) var(--space-5) 0;
  }

  .say {
    font-size: var(--text-large);
    font-weight: 450;
    line-height: 1.4;
  }

  .line {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
  }

  .chip {
    flex: none;
  }

  .text {
    min-width: 0;
    color: var(--text-muted);
    line-height: 1.4;
  }

  .say:not(:has(*)) + .line .text {
    color: var(--text);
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
      min-height: 8.5rem;
      padding-inline: var(--space-3);
    }

    .say {
      font-size: 0.875rem;
    }

    .line {
      flex-direction: column;
      gap: var(--space-1);
      font-size: var(--text-small);
    }

    .text {
      max-width: 100%;
    }
  }
</style>

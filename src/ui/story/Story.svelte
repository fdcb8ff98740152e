<script lang="ts">
  import { plural } from '../../engine/rule';
  import Tasks from '../course/Tasks.svelte';
  import { verdictLeads } from '../frame/panels';
  import HelpOut from '../help-out/HelpOut.svelte';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import { atStakeIn } from './at-stake';
  import Findings from './Findings.svelte';
  import Steps from './Steps.svelte';
  import Verdict from './Verdict.svelte';
  import WrongTurn from './WrongTurn.svelte';

  const { session }: { session: Session } = $props();
  const { scenario, run, quiz } = $derived(session);
  const variant = $derived(scenario.variants?.[session.variant ?? '']);
  const [first, ...others] = $derived(atStakeIn(session));
  const about = $derived(scenario.summary ? scenario.about : undefined);
  const unwritten = $derived(run?.steps.filter(({ todo }) => todo !== undefined) ?? []);

  function showUnwritten(): void {
    if (unwritten[0]) session.seek(unwritten[0].start);
    document.querySelector<HTMLElement>('[data-todo] textarea')?.focus();
  }
</script>

{#snippet background()}
  {#if about}<Prose {session} text={about} earlier={scenario.summary} />{/if}
  {#if variant?.about || variant?.kind === 'hypothetical'}
    <div class="callout">
      <h3>{variant.title ?? session.variant}</h3>
      <Prose {session} text={variant.about ?? ''} earlier={about} />
      {#if variant.kind === 'hypothetical'}<p class="muted">
          Hypothetical: no upstream release behaves like this.
        </p>{/if}
    </div>
  {/if}
{/snippet}

<div class="story">
  {#if unwritten.length > 0}
    <div class="callout waiting" data-verdict="unknown">
      <h3>Unknown: {plural(unwritten.length, 'step is', 'steps are')} still to be filled in</h3>
      <button class="button small" onclick={showUnwritten}>Show me</button>
    </div>
  {:else if run?.obstacles.length}
    <div class="callout waiting" data-verdict="unknown">
      <h3>Unknown: this run did not go as written</h3>
      <p>{run.obstacles[0]}</p>
    </div>
  {/if}
  {#if first}
    <div class="stack tight">
      {#if !verdictLeads(session)}<Verdict {session} step={first} />{/if}
      {#if !first.held && !quiz.keepsSecret && !run?.obstacles.length}<WrongTurn {session} />{/if}
    </div>
  {/if}
  <HelpOut {session} />
  {#if others.length > 0}
    <div class="stack tight">
      {#each others as step (step.index)}<Verdict {session} {step} />{/each}
    </div>
  {/if}
  {#if run?.findings.length && !quiz.keepsSecret}<div>
      <h3 class="eyebrow">Findings</h3>
      <Findings {session} findings={run.findings} />
    </div>{/if}
  {#if quiz.keepsSecret && (about || variant?.about)}
    <details>
      <summary class="muted">Background (may tell the answer)</summary>
      <div class="stack">{@render background()}</div>
    </details>
  {:else}
    {@render background()}
  {/if}
  {#if scenario.tasks?.length}<div>
      <h3 class="eyebrow">Your turn</h3>
      <Tasks {session} />
    </div>{/if}
  {#if run && run.steps.length + run.actions.length > 0}
    <div>
      <h3 class="eyebrow">Steps</h3>
      <Steps {session} {run} earlier={about ?? ''} />
    </div>
  {:else}
    <p class="muted">This scenario has no steps. Select something on the stage to change it, or open the terminal.</p>
  {/if}
  {#if run?.notices.length}
    <div class="callout waiting">
      <h3>{plural(run.notices.length, 'notice')} from the simulator</h3>
      <ul>
        {#each run.notices.slice(0, 100) as notice (notice)}<li>{notice}</li>{/each}
      </ul>
    </div>
  {/if}
</div>

<style>
  .story {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    padding: var(--space-3) var(--space-4) var(--space-4);
    font-size: 0.875rem;
  }

  .tight {
    gap: var(--space-2);
  }

  summary {
    cursor: pointer;
  }

  details > div {
    margin-top: var(--space-2);
  }

  h3 {
    margin-bottom: var(--space-1);
  }

  .callout h3 {
    font-size: inherit;
  }

  ul {
    margin: 0;
    padding-left: 1.2em;
  }
</style>

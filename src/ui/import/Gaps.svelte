<!-- What keeps an import from a verdict, and what the user has filled in. -->
<script lang="ts">
  import type { Imported } from '../../import/import';
  import FillIn from '../kit/FillIn.svelte';
  import { importer } from './importer.svelte';
  import WithCode from './WithCode.svelte';

  const { gaps, answered }: Pick<Imported, 'gaps' | 'answered'> = $props();
  const settled = $derived(
    Object.entries(importer.answers).filter(
      ([key]) => answered.includes(key) && !gaps.some(({ step }) => step?.key === key),
    ),
  );
</script>

{#if gaps.length > 0}
  <section aria-label="To fill in">
    <h3 class="eyebrow">To fill in</h3>
    <ol class="bare-list">
      {#each gaps as { text, step }, index (`${index} ${step?.key}`)}
        <li class="callout">
          <WithCode {text} />
          {#if step}
            <FillIn
              step={step.text}
              suggestions={step.suggestions}
              typed={importer.answers[step.key]?.commands}
              fill={(commands) => importer.answer(step, commands)}
            />
          {/if}
        </li>
      {/each}
    </ol>
  </section>
{/if}
{#if settled.length > 0}
  <section aria-label="Your answers">
    <h3 class="eyebrow">Your answers</h3>
    <ul class="bare-list">
      {#each settled as [key, { step, commands }] (key)}
        <li class="answer">
          <span>
            “{step}” {#if commands}is <code>{commands}</code>{:else}is left out.{/if}
          </span>
          <button class="button quiet small" onclick={() => importer.answer({ key, text: step })}>Take back</button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  li {
    margin-top: var(--space-1);
    overflow-wrap: anywhere;
  }

  .answer {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-2);
  }
</style>

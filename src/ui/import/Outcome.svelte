<!-- What came of an import: the verdict, and the grounds for it. -->
<script lang="ts">
  import type { Imported } from '../../import/import';
  import { COMPONENTS } from '../../versions/releases';
  import Gaps from './Gaps.svelte';
  import Report from './Report.svelte';
  import SideBySide from './SideBySide.svelte';

  const { imported, startFrom }: { imported: Imported; startFrom: (name: string) => void } = $props();
  const { verdict, versions, gaps, comparisons, similar, report } = $derived(imported);
  const release = $derived(
    COMPONENTS.flatMap(({ component, title }) => (versions[component] ? `${title} ${versions[component]}` : [])).join(
      ' with ',
    ),
  );
  const named = $derived(versions.openshift !== 'main');
  const where = $derived(named ? `on ${release}` : 'on the newest code, since no release is named');
  /** Objects that load claim nothing, so that there is nothing to compare is no shortcoming. */
  const loaded = $derived(imported.objectsOnly && gaps.length === 1);
  const firstDifference = $derived(comparisons.find(({ differences }) => differences.length > 0));
  const words = $derived(
    {
      reproduced: {
        tone: 'good',
        title: 'Reproduced',
        more: `Every step ran ${where}, and each output agrees with the ticket's.`,
      },
      'not-reproduced': {
        tone: 'alarm',
        title: 'Not reproduced',
        more: `Every step ran ${where}, but the output differs. Open the scenario and ask “Which releases?” to see whether another release shows the symptom.`,
      },
      incomplete: { tone: 'waiting', title: 'Incomplete', more: `It cannot be judged yet. It runs ${where}.` },
    }[verdict],
  );
</script>

<div class="stack outcome">
  {#if loaded}
    <Report {report} />
  {:else}
    <div class={['callout', words.tone]} role="status" data-import-verdict={verdict}>
      <h3>{words.title}</h3>
      <p>{words.more}</p>
    </div>
    <Gaps {gaps} answered={imported.answered} />
    {#if comparisons.length > 0}
      <section aria-label="The outputs">
        <h3 class="eyebrow">The outputs</h3>
        {#each comparisons as comparison (comparison)}
          <SideBySide {comparison} open={firstDifference ? comparison === firstDifference : comparison.symptom} />
        {/each}
      </section>
    {/if}
    {#if similar.length > 0}
      <section aria-label="This looks like">
        <h3 class="eyebrow">This looks like…</h3>
        <ul class="bare-list similar">
          {#each similar as { name, title, why } (name)}
            <li class="callout" data-similar={name}>
              <strong>{title}</strong>
              <span class="muted">{why}</span>
              <button class="button small" onclick={() => startFrom(name)}>
                {named ? "Open on the ticket's release" : 'Open it'}
              </button>
            </li>
          {/each}
        </ul>
      </section>
    {/if}
    <Report {report} />
  {/if}
</div>

<style>
  .outcome {
    font-size: 0.875rem;
  }

  .callout h3 {
    font-size: var(--text-large);
  }

  .similar {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(16rem, 100%), 1fr));
    gap: var(--space-2);
    margin-top: var(--space-1);
  }

  .similar li {
    display: grid;
    grid-template-rows: auto 1fr auto;
    justify-items: start;
    gap: var(--space-1);
  }
</style>

<script lang="ts">
  import { plural } from '../../engine/rule';
  import { resolveVersions } from '../../versions/components';
  import { COMPONENTS, type Versions } from '../../versions/releases';
  import type { Session } from '../session/session.svelte';
  import { standingOf } from '../story/standing';
  import ExactVersion from './ExactVersion.svelte';
  import { withOverrides, withVersion } from './override';
  import type * as queries from './release.query';
  import SwitchRow from './SwitchRow.svelte';

  const { session }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const states = session.watch(session.queries<typeof queries>().switchStates, () => []);
  const { scenario, run } = $derived(session);
  const given = $derived({
    openshift: 'main',
    ...scenario.versions,
    ...scenario.variants?.[session.variant ?? '']?.versions,
  });
  const implied = $derived(resolveVersions({ openshift: given.openshift }, scenario.cluster === 'hypershift'));
  const standing = $derived(standingOf(run));
  const overridden = $derived(states.current?.filter(({ switchValue, released }) => switchValue !== released) ?? []);
  let query = $state('');

  // Kept once it has been seen, so that a row does not move away from under the pointer when its switch is flipped.
  let seen: string[] = [];
  const relevant = $derived.by(() => {
    const now =
      states.current?.filter(({ consulted, switchValue, released }) => consulted || switchValue !== released) ?? [];
    return (seen = seen.length > 0 ? seen : now.map(({ name }) => name));
  });
  const fitting = $derived(
    states.current?.filter((state) =>
      JSON.stringify([state.name, state.component, state.values, state.changes])
        .toLowerCase()
        .includes(query.trim().toLowerCase()),
    ) ?? [],
  );
  const groups = $derived([
    { title: 'Read in this run', rows: fitting.filter(({ name }) => relevant.includes(name)) },
    { title: 'Other switches', rows: fitting.filter(({ name }) => !relevant.includes(name)) },
  ]);

  function set(field: 'versions' | 'switches', changes: Record<string, unknown>): void {
    void session.replace(({ scenario, variant }) => ({ scenario: withOverrides(scenario, variant, field, changes) }));
  }

  function choose(component: keyof Versions, version: string | undefined): void {
    void session.replace(({ scenario, variant }) => ({ scenario: withVersion(scenario, variant, component, version) }));
  }
</script>

<div class="stack">
  <p class="muted">
    Each behaviour that changed upstream is a switch, and a release is a set of their values. Change either, and the
    same steps run again.
  </p>
  <div class="versions">
    {#each COMPONENTS as { component: id, title, releases } (id)}
      <label>
        <span class="eyebrow">{title}</span>
        <select
          class="field"
          value={given[id] ?? ''}
          onchange={({ currentTarget }) => choose(id, currentTarget.value || undefined)}
        >
          {#if id !== 'openshift'}<option value="">{implied[id]}, as the release has it</option>{/if}
          {#each new Set([...releases, given[id] ?? releases[0]]) as release (release)}<option>{release}</option>{/each}
        </select>
      </label>
    {/each}
  </div>
  <ExactVersion versions={{ ...implied, ...given }} {choose} />
  <p class={['callout', 'outcome', standing.tone]} role="status">
    <strong>{standing.brief}{standing.detail ? ':' : '.'}</strong>
    {standing.detail}
    {#if run && !run.partial}{plural(run.findings.length, 'finding')}.{/if}
  </p>
  <div class="filter">
    <input
      class="field"
      type="search"
      aria-label="Search the switches"
      placeholder="Search the switches"
      bind:value={query}
    />
    <button
      class="button"
      disabled={overridden.length === 0}
      onclick={() => set('switches', Object.fromEntries(states.current?.map(({ name }) => [name, undefined]) ?? []))}
    >
      Reset all to the release
    </button>
  </div>
  {#each groups.filter(({ rows }) => rows.length > 0) as { title, rows } (title)}
    <h3 class="eyebrow">{title}</h3>
    {#each rows as state (state.name)}
      <SwitchRow {state} flip={(to) => set('switches', { [state.name]: to === state.released ? undefined : to })} />
    {/each}
  {/each}
</div>

<style>
  .versions {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr));
    gap: var(--space-3);
  }

  label {
    display: grid;
    gap: var(--space-1);
  }

  .outcome {
    position: sticky;
    top: 3.5rem;
    z-index: 1;
  }

  .filter {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .filter input {
    flex: 1 1 12rem;
  }

  h3 {
    margin-top: var(--space-2);
  }
</style>

<!-- Each release where the outcome changes, with the switches that change it. -->
<script lang="ts">
  import { changeBetween, reservations } from '../../explore/matrix/answer';
  import type { Flip } from '../../explore/matrix/cause';
  import { AXES, type Axis, type MatrixRow } from '../../explore/matrix/matrix';
  import { troublesOf } from '../../explore/matrix/verdict';
  import { plural } from '../../engine/rule';
  import { commitUrl } from '../../versions/switch';

  interface Turn {
    tone: 'good' | 'alarm' | 'waiting';
    heading: string;
    effect: string;
    flips: Flip[];
  }

  const { rows, axis }: { rows: MatrixRow[]; axis: Axis } = $props();
  const quoted = (names: string[]): string => names.map((name) => `“${name}”`).join(', ');

  function fromRelease(row: MatrixRow, before: MatrixRow | undefined): Turn[] {
    if (!row.cause || !before) return [];
    const { broke, mended } = changeBetween(before, row);
    const tone = mended.length === 0 ? 'alarm' : troublesOf(row).length === 0 ? 'good' : 'waiting';
    const verb = { alarm: 'Breaks', good: 'Fixed', waiting: 'Changes' }[tone];
    const effects = [
      broke.length > 0 && `Now wrong: ${quoted(broke)}.`,
      mended.length > 0 && `Now right: ${quoted(mended)}.`,
    ];
    return [
      {
        tone,
        heading: `${verb} in ${row.versions[axis]}`,
        effect: effects.filter(Boolean).join(' '),
        flips: row.cause,
      },
    ];
  }

  function fromVariant(row: MatrixRow): Turn[] {
    if (!row.causeFromVariant) return [];
    const effect = `It has versions or switches of its own. This is the least that makes it go as ${AXES[axis].title} ${row.versions[axis]} does.`;
    const mends = troublesOf(row).length === 0;
    return [
      {
        tone: mends ? 'good' : 'waiting',
        heading: mends ? 'What fixes the scenario as written' : 'What changes the scenario as written',
        effect,
        flips: row.causeFromVariant,
      },
    ];
  }

  const turns = $derived([
    ...rows.flatMap((row, index) => fromRelease(row, rows[index - 1])),
    ...rows.flatMap(fromVariant),
  ]);
  const obstacle = ({ lacking, failed }: MatrixRow): string | undefined => lacking[0] ?? failed[0];
  const obstacles = $derived([...new Set(rows.flatMap((row) => obstacle(row) ?? []))]);
  const fixes = $derived(reservations(rows, axis));
  const word = ({ to }: Flip): string => (to === true ? 'on' : to === false ? 'off' : to);
</script>

{#each turns as { tone, heading, effect, flips } (heading)}
  <section class={tone}>
    <div>
      <h3>{heading}</h3>
      <p class="muted">{effect}</p>
    </div>
    <ul class="bare-list stack">
      {#each flips as flip (flip.name)}
        <li>
          <code>{flip.name}: {word(flip)}</code>
          <p>{flip.means}</p>
          {#if flip.commitUrl}<a href={flip.commitUrl} target="_blank" rel="noopener noreferrer">{flip.commit}</a>{/if}
          {#if flip.since}<p class="muted">Since {flip.since}.</p>{/if}
        </li>
      {:else}
        <li>No switch makes this difference: the releases contain different controllers or APIs.</li>
      {/each}
    </ul>
  </section>
{/each}
{#if fixes.length > 0}
  <details data-unmodelled>
    <summary>
      “Not affected” does not cover {plural(fixes.length, 'upstream fix', 'upstream fixes')} to the stages of this run
    </summary>
    <ul class="muted">
      {#each fixes as fix (fix.commit)}
        <li>
          <a href={commitUrl(fix)} target="_blank" rel="noopener noreferrer">{fix.title}</a>: not modelled, and not in {fix.releases}
        </li>
      {/each}
    </ul>
  </details>
{/if}
{#each obstacles as message (message)}
  <details>
    <summary>
      Why it is unknown for {rows
        .filter((row) => obstacle(row) === message)
        .map(({ versions }) => versions[axis])
        .join(', ')}
    </summary>
    <p class="muted"><code>{message}</code></p>
  </details>
{/each}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
    gap: var(--space-2) var(--space-5);
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  h3 {
    font-size: var(--text-body);
    line-height: 1.5;
  }

  .good h3 {
    color: var(--good);
  }

  .alarm h3 {
    color: var(--alarm);
  }

  .muted,
  a,
  summary {
    font-size: var(--text-small);
  }

  li code {
    font-weight: 600;
  }

  summary {
    cursor: pointer;
  }

  @media (max-width: 48rem) {
    section {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>

<!-- Releases by expectations. It is one stop for Tab, and the arrow keys move inside it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import X from '@lucide/svelte/icons/x';
  import { AXES, type Axis, type MatrixRow } from '../../explore/matrix/matrix';
  import type { Subject } from '../../explore/subject';
  import { linesOf, type Line } from './grid-lines';

  interface Props {
    subject: Subject;
    axis: Axis;
    rows: readonly (MatrixRow | undefined)[];
    running: boolean;
    open: (row: MatrixRow, about: Line['about']) => void;
  }

  const ICONS = { good: Check, alarm: X, unsure: CircleHelp };

  const { subject, axis, rows, running, open }: Props = $props();
  const { title, releases } = $derived(AXES[axis]);
  const lines = $derived(linesOf(subject, rows));
  let table: HTMLElement;
  let focused = $state(0);
  const stop = $derived(focused < lines.length * rows.length ? focused : 0);

  function move(event: KeyboardEvent, from: number): void {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rows.length, ArrowDown: rows.length }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    table.querySelectorAll('button')[from + by]?.focus();
  }
</script>

<table bind:this={table} class={{ running }} style:--releases={releases.length} aria-label="{title} releases">
  <thead>
    <tr>
      <th scope="col" class="name eyebrow">{title}</th>
      {#each releases as release (release)}<th scope="col">{release}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each lines as { about, label, markOf }, line (line)}
      <tr>
        <th scope="row" class="name">{label}</th>
        {#each rows as row, column (column)}
          {const mark = $derived(row && markOf(row))}
          {const place = $derived(line * rows.length + column)}
          {const told = $derived(`${title} ${releases[column]}: ${mark?.word ?? 'not run yet'}`)}
          <td>
            <button
              class={mark?.tone}
              title={told}
              aria-label="{label}, {told}"
              aria-disabled={!row}
              tabindex={place === stop ? 0 : -1}
              onfocus={() => (focused = place)}
              onkeydown={(event) => move(event, place)}
              onclick={() => row && open(row, about)}
            >
              {#if mark}
                {const Icon = $derived(ICONS[mark.tone])}
                <Icon strokeWidth={2.5} />
                {#if mark.race}<small>race</small>{/if}
              {/if}
            </button>
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table,
  thead,
  tbody {
    display: grid;
    gap: 3px;
  }

  tr {
    display: grid;
    grid-template-columns: minmax(0, 5fr) repeat(var(--releases), minmax(0, 1fr));
    align-items: center;
    gap: 3px;
  }

  th,
  td {
    padding: 0;
  }

  th {
    font-size: var(--text-small);
    font-weight: 600;
    white-space: nowrap;
  }

  .name {
    padding-right: var(--space-3);
    line-height: 1.25;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }

  tbody .name {
    font-size: 0.875rem;
    font-weight: 500;
  }

  button {
    display: grid;
    place-items: center;
    width: 100%;
    height: 2.25rem;
    padding: 0;
    border: 1px solid transparent;
    border-radius: var(--radius-small);
    outline-offset: 0;
    background: var(--surface-sunken);
    color: var(--text-muted);
    cursor: pointer;
  }

  small {
    font-size: 0.625rem;
    font-weight: 600;
    line-height: 1;
  }

  button[aria-disabled='true'] {
    cursor: default;
  }

  button[aria-disabled='false']:hover {
    border-color: currentColor;
  }

  .running button[aria-disabled='true'] {
    animation: waiting 0.8s infinite alternate;
  }

  .good {
    background: var(--good-soft);
    color: var(--good);
  }

  .alarm {
    background: var(--alarm);
    color: var(--surface);
  }

  @keyframes waiting {
    to {
      background: var(--surface-hover);
    }
  }

  @media (max-width: 48rem) {
    tr {
      grid-template-columns: repeat(var(--releases), minmax(0, 1fr));
      gap: 2px;
    }

    th {
      font-size: 0.6875rem;
      letter-spacing: -0.03em;
    }

    .name {
      grid-column: 1 / -1;
    }

    tbody .name {
      padding-top: var(--space-2);
      letter-spacing: normal;
    }
  }
</style>

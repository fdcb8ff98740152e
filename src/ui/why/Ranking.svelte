<script lang="ts">
  import type { Ranked } from '../../engine/rule';

  const SHOWN = 8;

  const { ranking, name }: { ranking: Ranked[]; name: string } = $props();
  const rows = $derived(
    ranking
      .map((row, index) => ({ ...row, place: index + 1 }))
      .filter((row) => row.place <= SHOWN || row.name === name),
  );
</script>

<table>
  <caption class="visually-hidden">How the candidates ranked</caption>
  <thead><tr><th>#</th><th>Candidate</th><th class="score">Score</th></tr></thead>
  <tbody>
    {#each rows as row (row.place)}
      <tr class={{ own: row.name === name }}>
        <td>{row.place}</td>
        <td>
          <b>{row.name}</b>
          {#if row.chosen}<span class="chip accent">chosen</span>{/if}
          <div class="muted">{row.reason}</div>
        </td>
        <td class="score">{Number(row.score.toFixed(3))}</td>
      </tr>
    {/each}
    {#if rows.length < ranking.length}
      <tr><td></td><td colspan="2" class="muted">and {ranking.length - rows.length} more</td></tr>
    {/if}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    border-spacing: 0;
    font-size: 0.75rem;
    text-align: left;
  }
  th,
  td {
    padding: var(--space-1) var(--space-2);
    vertical-align: top;
  }
  th {
    color: var(--text-muted);
    font-weight: 550;
  }
  td {
    border-top: 1px solid var(--border);
  }
  b {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .score {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .own {
    background: var(--surface-sunken);
  }
</style>

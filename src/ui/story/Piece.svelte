<!-- A few states of a chart, with the ways out that were refused and the one that was taken. -->
<script lang="ts">
  import ToggleRight from '@lucide/svelte/icons/toggle-right';
  import type { SwitchRead, Value } from '../../cluster/why/reason';
  import { lastName, pathsTo } from '../charts/drawing';
  import { asTitle, inWords } from '../why/words';
  import type { PieceState } from './piece';

  interface Props {
    piece: PieceState[];
    faulty: SwitchRead | undefined;
    /** False while the playhead is on its way here. */
    lit: boolean;
  }
  const { piece, faulty, lit }: Props = $props();
</script>

{#snippet shown(values: Value[])}
  {#each values as { name, text } (name)}<span class="value">{inWords(name)} <b>{text}</b></span>{/each}
{/snippet}

<ol class={['bare-list', { lit, faulty }]} aria-label="The piece of the statechart">
  {#each piece as { name, about, turn, values, branches }, index (index)}
    <li>
      <div class={['state', { turn }]} title={about}>
        <p>
          {#if turn}{#each pathsTo(name).slice(-2, -1) as stage (stage)}<span class="muted">
                {`${asTitle(lastName(stage))} › `}
              </span>{/each}{/if}<b>{asTitle(lastName(name))}</b>
          {#if !turn}<span class="muted about">{about}</span>{/if}
        </p>
        {#if turn}<p>{faulty?.means ?? about}</p>{/if}
        {#if turn && (faulty || values.length > 0)}
          <p class="values">
            {@render shown(values)}
            {#if faulty}<span class="value"><ToggleRight /> {faulty.name} <b>{faulty.switchValue}</b></span>{/if}
          </p>
        {/if}
      </div>
      {#if branches.length > 0}
        <ul class="bare-list">
          {#each branches as { guard, taken, values: compared, to }, at (at)}
            <li class={{ taken }}>
              {#if guard}<span class="guard">{inWords(guard)}? <b>{taken ? 'yes' : 'no'}</b></span>
              {:else if at > 0}<span class="guard">else</span>{/if}
              {@render shown(compared)}
              {#if !taken && to}<span class="aside"><span class="other">{asTitle(to)}</span></span>{/if}
            </li>
          {/each}
        </ul>
      {/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    --line: var(--border-strong);
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    font-size: 0.75rem;
    overflow-wrap: anywhere;
  }
  .lit {
    --line: var(--accent);
  }
  b {
    font-weight: 640;
  }
  .state {
    width: fit-content;
    padding: 0.2rem var(--space-2);
    border: 1.5px solid var(--line);
    border-radius: 0.5rem;
    background: var(--surface);
    font-size: var(--text-small);
    transition:
      background-color 0.3s,
      border-color 0.3s;
  }
  .about {
    margin-left: 0.3em;
    font-size: 0.75rem;
  }
  .lit.faulty .turn {
    border: 2px solid var(--alarm);
    background: var(--alarm-soft);
  }
  .lit.faulty .turn > p:first-child b {
    color: var(--alarm);
  }
  ul {
    position: relative;
    margin-left: 0.9rem;
    padding-block: 0.2rem 0.35rem;
    border-left: 2px solid var(--line);
  }
  ul::after {
    position: absolute;
    bottom: -1px;
    left: -6px;
    border: 5px solid transparent;
    border-top: 7px solid var(--line);
    border-bottom: 0;
    content: '';
  }
  ul li,
  .values {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.125rem var(--space-1);
    padding-block: 0.125rem;
    font-size: 0.75rem;
  }
  ul li {
    position: relative;
    padding-left: 0.6rem;
  }
  ul li:has(.guard)::before {
    position: absolute;
    top: 0.68rem;
    left: 0;
    width: 0.6rem;
    border-top: 1px dashed var(--border-strong);
    content: '';
  }
  ul li.taken::before {
    border-top: 2px solid var(--line);
  }
  .guard {
    padding: 0 0.5em;
    border: 1px dashed var(--border-strong);
    border-radius: 1em;
    color: var(--text-muted);
  }
  .taken .guard {
    border: 1px solid var(--line);
    background: var(--accent-soft);
    color: var(--accent);
  }
  .value {
    padding: 0 0.35em;
    border-radius: 0.25rem;
    background: var(--surface);
    color: var(--text-muted);
  }
  .value :global(svg) {
    color: var(--waiting);
    vertical-align: -0.2em;
  }
  .value b {
    color: var(--text);
  }
  .aside {
    display: flex;
    flex: 1 0 auto;
    align-items: center;
    max-width: 100%;
    color: var(--text-muted);
  }
  .aside::before {
    flex: 1 0 0.75rem;
    height: 7px;
    background: var(--border-strong);
    clip-path: polygon(
      0 3px,
      calc(100% - 6px) 3px,
      calc(100% - 6px) 0,
      100% 50%,
      calc(100% - 6px) 100%,
      calc(100% - 6px) 4px,
      0 4px
    );
    content: '';
  }
  .other {
    padding: 0.05rem 0.45em;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-small);
    background: var(--surface);
  }
</style>

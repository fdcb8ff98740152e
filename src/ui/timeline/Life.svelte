<script lang="ts">
  import { clockText } from '../kit/clock-text';
  import { hueLine } from '../stage/scene/paint';
  import { percent, type Axis } from './axis';
  import type { Lifeline } from './rows';

  const LETTER_PX = 6.4;

  const { lifeline, axis, width }: { lifeline: Lifeline; axis: Axis; width: number } = $props();
  const told = $derived(
    lifeline.stretches.map(({ phase, fromMs }) => `${phase || 'Created'} from ${clockText(fromMs)}`).join(', '),
  );
</script>

<div class="life" role="img" aria-label={told} style:--hue={hueLine(lifeline.hue)}>
  {#each lifeline.stretches as { phase, fromMs, toMs }, index (index)}
    {const from = $derived(axis.placeOf(fromMs))}
    {const length = $derived(axis.placeOf(toMs) - from)}
    <span
      data-stretch={phase}
      style:left={percent(from)}
      style:width={percent(length)}
      title="{phase || 'No phase yet'}, {clockText(fromMs, true)} to {clockText(toMs, true)}"
    >
      {#if length * width > phase.length * LETTER_PX + 14}<i>{phase}</i>{/if}
    </span>
  {/each}
</div>

<style>
  .life {
    position: absolute;
    inset: 0.2rem 0;
  }
  span {
    position: absolute;
    inset-block: 0;
    display: flex;
    align-items: center;
    min-width: 2px;
    overflow: hidden;
    border: 1px dashed var(--hue);
    border-radius: 0.25rem;
    background: var(--surface);
    font-size: 0.6875rem;
    line-height: 1.1;
  }
  i {
    margin-left: 0.2rem;
    padding: 0 0.15rem;
    border-radius: 0.15rem;
    font-style: normal;
  }
  [data-stretch='Provisioned'] {
    border-style: solid;
  }
  [data-stretch='Running'] {
    border-style: solid;
    background: color-mix(in srgb, var(--hue) 38%, var(--surface));
  }
  [data-stretch='Deleting'] {
    border-style: solid;
    background: repeating-linear-gradient(135deg, var(--hue) 0 1px, var(--surface) 1px 5px);
  }
  [data-stretch='Deleting'] i {
    background: var(--surface);
  }
  [data-stretch='Failed'] {
    border: 1px solid var(--alarm);
    background: var(--alarm-soft);
    color: var(--alarm);
  }
  [data-stretch='Failed'] i::before {
    content: '× ';
  }
</style>

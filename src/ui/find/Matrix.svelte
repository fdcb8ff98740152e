<script lang="ts" module>
  import { AXES, AXIS_NAMES, ownAxis, releaseMatrix, type Axis, type MatrixRow } from '../../explore/matrix/matrix';
  import { Exploration } from './exploration.svelte';

  const matrix = new Exploration<(MatrixRow | undefined)[], MatrixRow[]>();
  let axis = $state<Axis>('openshift');
</script>

<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { count } from '../../engine/order';
  import { affectedText } from '../../explore/matrix/answer';
  import type { Subject } from '../../explore/subject';
  import type { Session } from '../session/session.svelte';
  import Causes from './Causes.svelte';
  import Grid from './Grid.svelte';
  import type { Line } from './grid-lines';
  import { onRelease } from './on-release';
  import Progress from './Progress.svelte';

  const { session, close }: { session: Session; close: () => void } = $props();
  const ready = $derived(session.run !== undefined);
  const rows = $derived<(MatrixRow | undefined)[]>(matrix.progress ?? AXES[axis].releases.map(() => undefined));
  const done = $derived(count(rows, Boolean));
  const complete = $derived(done === rows.length ? rows.filter((row) => row !== undefined) : undefined);

  function start(subject: Subject | undefined, along: Axis): void {
    axis = along;
    if (subject) void matrix.start(subject, (pool, onRows) => releaseMatrix(pool, subject, along, onRows));
  }

  $effect.pre(() => {
    if (!ready) return;
    const { draft } = session;
    untrack(() => {
      session.player.pause();
      if (!matrix.covers(draft)) start(draft, ownAxis(draft));
      else if (matrix.state !== 'done') start(matrix.subject, axis);
    });
  });
  onDestroy(() => matrix.cancel());

  function open(row: MatrixRow, about: Line['about']): void {
    if (!matrix.subject) return;
    const scenario = onRelease(matrix.subject, axis, row);
    matrix.ledTo(scenario);
    void session.lookAt(
      scenario,
      ({ steps, findings, end }) =>
        steps.find(({ index }) => index === about)?.decision ??
        findings.find(({ check }) => check === about)?.moment ??
        end,
    );
    close();
  }
</script>

{#if ready && matrix.subject}
  {const { scenario, variant } = $derived(matrix.subject)}
  <div class="stack" data-matrix={matrix.state}>
    <div class="top">
      <p class="muted">
        The steps of “{scenario.variants?.[variant ?? '']?.title ?? variant ?? scenario.title ?? 'this scenario'}”, run
        on every release. Choose a cell to open that run.
      </p>
      <div role="group" aria-label="Whose releases">
        {#each AXIS_NAMES as id (id)}
          <button
            class="button quiet small"
            aria-pressed={id === axis}
            onclick={() => id !== axis && start(matrix.subject, id)}
          >
            {AXES[id].title}
          </button>
        {/each}
      </div>
    </div>
    <p class="callout accent answer" role="status">
      {#if complete}{affectedText(complete, axis)}
      {:else if matrix.state === 'running'}Running every release…
      {:else}Stopped before every release had run.{/if}
    </p>
    <Grid subject={matrix.subject} {axis} {rows} running={matrix.state === 'running'} {open} />
    {#if complete}<Causes rows={complete} {axis} />{/if}
    {#if matrix.state === 'running'}
      <Progress
        label={complete
          ? 'Trying the switches, to find what makes the difference'
          : `${done} of ${rows.length} releases`}
        fraction={complete ? undefined : done / rows.length}
      >
        <button class="button" onclick={() => matrix.cancel()}>Cancel</button>
      </Progress>
    {:else if matrix.state !== 'done'}
      {#if matrix.state === 'failed'}<p class="callout alarm" role="alert">{matrix.error}</p>{/if}
      <p><button class="button" onclick={() => start(matrix.subject, axis)}>Run again</button></p>
    {/if}
  </div>
{:else}<p class="muted">Waiting for a run…</p>{/if}

<style>
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }

  .top p {
    flex: 1 1 20rem;
  }

  .answer {
    font-size: var(--text-large);
    font-weight: 600;
  }
</style>

<!-- A step that is still to be written: by a command, or by what the reader does on the stage. -->
<script lang="ts">
  import type { Action } from '../../scenario/format';
  import FillIn from '../kit/FillIn.svelte';
  import type { Session } from '../session/session.svelte';
  import type { StepSummary } from '../worker/summary';

  const SUGGESTIONS = [{ label: 'Wait', command: 'sleep 10m' }];

  const { session, step }: { session: Session; step: StepSummary } = $props();
  /** What the reader did from this step's moment on. */
  const done = $derived(
    (session.run?.actions ?? [])
      .filter(({ atMs, exitCode }) => atMs >= step.atMs && exitCode === 0)
      .flatMap(({ index }) => session.scenario.actions?.[index] ?? []),
  );

  /** The actions that it is made of stop being actions, in the same step to undo. */
  function fill(run: string, used: readonly Action[] = []): void {
    const { scenario } = session;
    const { todo, ...kept } = scenario.steps?.[step.index] ?? {};
    const steps = scenario.steps?.toSpliced(step.index, 1, ...(run ? [{ say: todo, ...kept, run }] : []));
    const actions = scenario.actions?.filter((action) => !used.includes(action));
    void session.replace({ scenario: { ...scenario, steps, actions: actions?.length ? actions : undefined } });
  }

  /** An action has a shell of its own, so its project must not last into the later steps. */
  function asStep({ run, project }: Action): string {
    return project ? `was=$(oc project -q)\noc project -q ${project}\n${run}\noc project -q "$was"` : run;
  }
</script>

<div data-todo>
  <p><span class="chip waiting">To fill in</span> {step.todo}</p>
  {#if done.length > 0}
    <pre>{done.map(({ run }) => run).join('\n')}</pre>
    <button class="button primary small" onclick={() => fill(done.map(asStep).join('\n'), done)}>
      Use what I did
    </button>
  {:else}
    <p class="muted">
      <button class="link" onclick={() => session.seek(step.start)}>Go to this moment</button> and do it on the stage, or
      type it here.
    </p>
  {/if}
  <FillIn step={step.todo ?? ''} suggestions={SUGGESTIONS} {fill} />
</div>

<style>
  p {
    overflow-wrap: anywhere;
  }

  pre {
    margin-block: var(--space-1);
    font-size: 0.75rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .link {
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    text-decoration: underline;
    cursor: pointer;
  }
</style>

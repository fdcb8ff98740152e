<!-- `oc edit`: the object as it is at the playhead. What is changed goes to the terminal as an `oc patch`. -->
<script lang="ts">
  import { onMount, tick } from 'svelte';
  import { describeProblem, type Problem } from '../../scenario/problem';
  import { quoted } from '../../shell/typing';
  import type { Session } from '../session/session.svelte';
  import { Terminal } from '../terminal/terminal.svelte';
  import Code from './Code.svelte';
  import { objectEdit, withVerb } from './object-edit.svelte';
  import type * as queries from './object.query';
  import { problemsOf } from './problems';

  const { session, close }: { session: Session; close: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const { tryAction, editPatch } = session.queries<typeof queries>();
  const action = $state.snapshot(objectEdit.action);
  let code = $state<Code>();
  let original = $state<string>();
  let problems = $state.raw<readonly Problem[]>([]);
  let busy = $state(false);
  const text = $derived(
    objectEdit.unsent && objectEdit.unsent.original === original ? objectEdit.unsent.text : original,
  );

  async function attempt(work: (command: string) => Promise<void>): Promise<void> {
    [busy, problems] = [true, []];
    try {
      if (action) await work(action.run);
    } catch (error) {
      problems = problemsOf(error);
    } finally {
      busy = false;
    }
  }

  async function load(command: string): Promise<void> {
    const found = await tryAction(session.moment.atMs, { ...action, run: withVerb(command, 'get', '-o yaml') });
    if (/^kind: List$/m.test(found)) throw new Error('Name one object to edit: oc edit KIND NAME.');
    original = found;
    await tick();
    code?.goTo();
  }

  async function apply(command: string): Promise<void> {
    const patch = await editPatch(original ?? '', text ?? '');
    if (patch) {
      const run = withVerb(command, 'patch', `--type=merge -p ${quoted(patch)}`);
      await tryAction(session.moment.atMs, { ...action, run });
      void Terminal.of(session).submit(run);
    }
    objectEdit.unsent = undefined;
    close();
  }

  onMount(() => void attempt(load));
</script>

<div class="stack">
  {#if action}<p><code>{action.run}</code></p>
  {:else}<p>Type <code>oc edit KIND NAME</code> in the terminal to edit an object here.</p>{/if}
  {#if original !== undefined && text !== undefined}
    <div class="code">
      <Code
        bind:this={code}
        label="Object"
        {text}
        {problems}
        ontype={(typed) => (objectEdit.unsent = { original: original ?? '', text: typed })}
      />
    </div>
  {:else if busy}<p class="muted" data-loading>Loading…</p>{/if}
  {#each problems as problem, index (index)}<p class="callout alarm" role="alert">{describeProblem(problem)}</p>{/each}
  <div class="buttons">
    <button class="button" onclick={close}>Cancel</button>
    <button class="button primary" disabled={busy || text === original} onclick={() => attempt(apply)}>Apply</button>
  </div>
</div>

<style>
  .code {
    height: min(32rem, 55dvh);
    border: 1px solid var(--border);
  }

  .callout {
    white-space: pre-wrap;
  }

  .buttons {
    display: flex;
    justify-content: end;
    gap: var(--space-2);
  }
</style>

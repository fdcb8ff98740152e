<script lang="ts">
  import { yamlLanguage } from '@codemirror/lang-yaml';
  import Download from '@lucide/svelte/icons/download';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import Files from '@lucide/svelte/icons/files';
  import Target from '@lucide/svelte/icons/target';
  import { untrack } from 'svelte';
  import { describeProblem, type Problem } from '../../scenario/problem';
  import { saveDraft } from '../drafts/autosave.svelte';
  import { downloadDocument } from '../drafts/file';
  import { shelf } from '../drafts/shelf.svelte';
  import type { Session } from '../session/session.svelte';
  import type { StepSummary } from '../worker/summary';
  import Code from './Code.svelte';
  import { schemaCompletion, type Schema } from './completion';
  import Expectations from './Expectations.svelte';

  const MOST_SURPRISES = 5;

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const { editor } = session;
  const { document, result } = $derived(session);
  const { current } = $derived(document);
  let code = $state<Code>();
  let expecting = $state(false);

  let schema: Schema | undefined;
  const autocomplete = schemaCompletion(async () => (schema ??= await editor.tasks.completionSchema()));

  function whatHappened(noun: string, { held, todo, stdout, stderr, exitCode }: StepSummary): string {
    if (todo !== undefined) return 'This step is still to be written.';
    if (held) return 'This expectation holds, though `breaks` names it.';
    const output = (stderr.trim() || stdout.trim()).slice(0, 300);
    return held === false
      ? `This expectation broke. It printed: ${output || 'nothing'}`
      : `This ${noun} failed: ${output || `exit code ${exitCode}`}`;
  }

  async function placeSurprises(text: string): Promise<Problem[]> {
    const found = (['step', 'action'] as const)
      .flatMap((noun) => session.run?.[`${noun}s`].map((step) => ({ noun, step })) ?? [])
      .filter(({ step }) => step.surprise)
      .slice(0, MOST_SURPRISES);
    const paths = found.map(({ noun, step }) => [`${noun}s`, step.index]);
    const lines = await editor.tasks.linesOf(text, paths);
    return found.map(({ noun, step }, index) => ({ line: lines[index], message: whatHappened(noun, step) }));
  }
  // svelte-ignore state_referenced_locally
  const surprises = session.watch(placeSurprises, () =>
    editor.state === 'current' && editor.text && !result ? [editor.text] : undefined,
  );
  const problems = $derived(editor.state === 'current' && !result ? (surprises.current ?? []) : editor.problems);
  const status = $derived.by(() => {
    if (result) return 'The stage shows a result, not this text.';
    if (editor.state !== 'stale') return editor.state === 'running' ? 'Running…' : 'The stage shows this text.';
    const clicked = current.typed?.base !== current.scenario;
    return `The stage shows the last text that ran.${clicked ? ' Your clicks join this text once it is mended.' : ''}`;
  });

  /** A link has no comments, and no text with an error. A draft that was written beside its scenario does. */
  async function refresh(): Promise<void> {
    const [opened, before] = [document, current];
    const { text, fingerprint } = await editor.refresh();
    if (opened.current !== before || opened.isWork(before) || opened.canUndo || opened.canRedo) return;
    const draft = shelf.contents.drafts.find(({ bases }) => bases[0] === fingerprint);
    if (draft && draft.text !== text) opened.type(draft.text, draft.clicks?.base ?? before.scenario);
  }
  $effect(() => {
    if (!current.typed)
      untrack(refresh).catch((error) => session.fail('The editor could not show this scenario', error));
  });
</script>

<div class="editor">
  <div class="tools">
    <button class="button quiet small" onclick={() => session.setParam('view', 'new')}><FilePlus /> New</button>
    <button class="button quiet small" onclick={() => session.setParam('view', 'drafts')}><Files /> Drafts</button>
    <button class="button quiet small" onclick={() => downloadDocument(session)}>
      <Download /> Download
    </button>
    <button
      class="button quiet small"
      aria-expanded={expecting}
      disabled={editor.state === 'stale' || !!result}
      onclick={() => (expecting = !expecting)}
    >
      <Target /> Expect what is on the stage
    </button>
  </div>
  {#if expecting}<Expectations {session} close={() => (expecting = false)} />{/if}
  <div class="code">
    {#if editor.text === undefined}<p class="muted status" data-loading>Loading…</p>
    {:else}
      <Code
        bind:this={code}
        label="Scenario"
        text={editor.text}
        {problems}
        severity={editor.state === 'current' ? 'warning' : 'error'}
        extension={yamlLanguage.data.of({ autocomplete })}
        ontype={(text) => editor.type(text)}
        onundo={() => session.undo()}
        onredo={() => session.redo()}
      />
    {/if}
  </div>
  <div class={['problems', { errors: editor.state !== 'current' }]} aria-live="polite">
    {#each problems as problem, index (index)}
      <button onclick={() => code?.goTo(problem)}>{describeProblem(problem)}</button>
    {/each}
  </div>
  <p class="status muted" data-editor={editor.state}>
    <span>{status}</span>
    {#if editor.state === 'stale'}<button class="button small" onclick={() => editor.revert()}>
        Show that text
      </button>{/if}
    {#if document.data.receipt && !document.trouble && document.isWork(current)}
      {const saved = $derived(shelf.holds(document))}
      <span class="saved">
        {!saved ? 'Its draft was deleted.' : document.data.receipt.own ? 'Draft saved' : 'Draft restored'}
      </span>
      {#if !saved}<button class="button small" onclick={() => saveDraft(session, document)}>Save again</button>{/if}
    {/if}
  </p>
</div>

<style>
  .editor {
    display: flex;
    flex-direction: column;
    height: 100%;
    font-size: var(--text-small);
  }

  .tools,
  .status {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding: var(--space-1) var(--space-3);
  }

  .tools {
    gap: 0;
    padding-inline: var(--space-1);
  }

  .code {
    flex: 1 1 0;
    min-height: 8rem;
    border-block: 1px solid var(--border);
  }

  .problems {
    flex: none;
    max-height: 6rem;
    overflow-y: auto;
    background: var(--waiting-soft);
  }

  .errors {
    background: var(--alarm-soft);
  }

  .problems button {
    display: block;
    width: 100%;
    padding: var(--space-1) var(--space-3);
    border: 0;
    background: none;
    text-align: start;
    overflow-wrap: anywhere;
    outline-offset: -2px;
    cursor: pointer;
  }

  .saved {
    margin-inline-start: auto;
  }

  @media (max-width: 64rem) {
    .editor {
      height: 75dvh;
    }
  }
</style>

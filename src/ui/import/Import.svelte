<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import X from '@lucide/svelte/icons/x';
  import { plural } from '../../engine/rule';
  import { describeProblem } from '../../scenario/problem';
  import FileButton from '../editor/FileButton.svelte';
  import type { Session } from '../session/session.svelte';
  import type * as tasks from './import.task';
  import { importer } from './importer.svelte';
  import { fileChoice, folderChoice } from './picked';
  import Outcome from './Outcome.svelte';

  const EXAMPLE = `Version: 4.18
Steps to Reproduce:
1. Create a machineset with 2 replicas and deletePolicy Oldest
2. Scale it down to 1
Actual results:
$ oc get machines
NAME  PHASE  TYPE  REGION  ZONE  AGE
…`;

  const { session, close }: { session: Session; close: () => void } = $props();
  const { result, problems } = $derived(importer);

  async function open(inEditor: boolean): Promise<void> {
    if (!result) return;
    importer.opened = true;
    // A failure is told by the page, under this dialog.
    close();
    if ('text' in result) return session.editor.open(result.text);
    // A symptom that is an expectation leads to its wrong turn.
    const tested =
      'verdict' in result && result.verdict === 'reproduced' && result.scenario.steps?.some(({ expect }) => expect);
    const [variant, atMs] = 'verdict' in result ? [undefined, tested ? undefined : result.symptomMs] : [result.variant];
    if (await session.open({ scenario: result.scenario, variant }, atMs))
      session.setParam('side', inEditor ? 'editor' : 'story');
  }

  async function startFrom(name: string): Promise<void> {
    if (!result || !('verdict' in result)) return;
    const scenario = await session.tasks<typeof tasks>().onTicketRelease(name, result.versions);
    close();
    if (scenario && (await session.open({ scenario }))) session.setParam('side', 'story');
  }

  function onkeydown({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === 'Enter' && (ctrlKey || metaKey) && !importer.empty) void importer.run();
  }
</script>

<div class="stack">
  <label for="pasted">
    Paste a ticket, a terminal transcript or the output of <code>oc get -o yaml</code>, or drop files or a must-gather
    folder. <span class="muted">Nothing is uploaded, and the scenario keeps only what the simulation reads.</span>
  </label>
  <textarea
    id="pasted"
    class="field"
    rows={result || problems.length > 0 ? 3 : 13}
    wrap="off"
    spellcheck="false"
    autocapitalize="off"
    placeholder={EXAMPLE}
    bind:value={importer.text}
    oninput={() => importer.reset()}
    {onkeydown}
    {@attach (field) => field.focus()}></textarea>
  {#each importer.choices as choice (choice)}
    <p class="choice">
      <code>{choice.name}</code>
      {#if choice.among !== undefined}
        <span class="muted">{choice.files.length} of its {plural(choice.among, 'file')} to read</span>
      {/if}
      <button class="button quiet icon small" aria-label="Remove {choice.name}" onclick={() => importer.remove(choice)}>
        <X />
      </button>
    </p>
  {/each}
  <div class="row">
    <FileButton multiple onpick={(files) => importer.add(files.map(fileChoice))}><FileUp /> Choose files</FileButton>
    <FileButton folder onpick={(files) => importer.add([folderChoice(files)])}>
      <FolderOpen /> Choose a folder
    </FileButton>
    <span class="status muted" role="status">{importer.busy ? 'Importing…' : ''}</span>
    {#if importer.busy}
      <button class="button" onclick={() => importer.reset()}>Cancel</button>
    {:else}
      <button class={['button', { primary: !result }]} disabled={importer.empty} onclick={() => importer.run()}>
        Make a scenario
      </button>
    {/if}
  </div>
  {#if problems.length > 0}
    <div class="callout alarm" role="alert">
      <strong>This could not be imported.</strong>
      {#each problems as problem, index (index)}<p class="problem">{describeProblem(problem)}</p>{/each}
    </div>
  {/if}
  {#if result}
    {#if 'verdict' in result}<Outcome imported={result} {startFrom} />
    {:else}<p class="callout">This is already a scenario, and opens as it is.</p>{/if}
    <div class="row last">
      {#if 'verdict' in result}<button class="button" disabled={importer.busy} onclick={() => open(true)}>
          Open in the editor
        </button>{/if}
      <button
        class="button primary"
        disabled={importer.busy}
        onclick={() => open(false)}
        {@attach (button) => button.focus({ preventScroll: true })}
      >
        Open the scenario
      </button>
    </div>
  {/if}
</div>

<style>
  textarea {
    padding: var(--space-3);
    font: var(--text-small) / 1.5 var(--font-mono);
    resize: vertical;
  }

  .row,
  .choice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
  }

  .last {
    position: sticky;
    bottom: 0;
    margin-block: calc(-1 * var(--space-2));
    padding-block: var(--space-2);
    background: var(--surface);
    justify-content: end;
  }

  .status {
    flex: 1;
    text-align: end;
  }

  .problem {
    white-space: pre-wrap;
  }
</style>

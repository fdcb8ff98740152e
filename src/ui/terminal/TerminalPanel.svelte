<script lang="ts">
  import { clockText } from '../kit/clock-text';
  import type { Session } from '../session/session.svelte';
  import { commonStart, Terminal } from './terminal.svelte';
  import type * as queries from './terminal.query';
  import Transcript from './Transcript.svelte';

  const SUGGESTIONS = ['oc get machines', 'oc get machinesets', 'oc get nodes', 'sleep 5m', 'sim --help'];
  const MOST_CANDIDATES = 40;

  const { session }: { session: Session } = $props();
  // svelte-ignore state_referenced_locally
  const terminal = Terminal.of(session);
  let input: HTMLTextAreaElement;
  let candidates = $state.raw<string[]>([]);

  async function complete(): Promise<void> {
    const line = terminal.text;
    const found = await session.queries<typeof queries>().completions(session.moment, line);
    if (line !== terminal.text) return;
    const ending = found.length === 1 && !found[0]?.endsWith('/') ? ' ' : '';
    if (found.length > 0) terminal.text = line.replace(/\S*$/, () => commonStart(found) + ending);
    candidates = found.length > 1 ? found : [];
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, shiftKey, isComposing } = event;
    const { text } = terminal;
    if (shiftKey || isComposing) return;
    candidates = [];
    // On an empty line, Tab moves the focus on, as it does elsewhere.
    if (key === 'Tab' && text.trim()) void complete();
    else if (key === 'Enter' && !text.endsWith('\\')) void terminal.submit();
    else if (key === 'ArrowUp' && !text.slice(0, input.selectionStart).includes('\n')) terminal.recall(-1);
    else if (key === 'ArrowDown' && !text.slice(input.selectionEnd).includes('\n')) terminal.recall(1);
    else if (key === 'Escape') document.getElementById('tab-terminal')?.focus();
    else return;
    event.preventDefault();
  }

  function followOutput(log: HTMLElement): void {
    if (terminal.entries.length > 0) log.scrollTop = log.scrollHeight;
  }

  $effect(() => {
    if (navigator.userActivation.isActive) input.focus({ preventScroll: true });
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div class="log" role="log" aria-label="Terminal output" tabindex="0" {@attach followOutput}>
  {#each terminal.entries as entry, index (index)}
    <div class="entry">
      <span class="time">{clockText(entry.atMs)}</span>
      <Transcript
        command={entry.command}
        stdout={entry.stdout}
        stderr={entry.stderr || (entry.exitCode ? `exit code ${entry.exitCode}` : '')}
      />
    </div>
  {:else}
    <p class="muted">
      A command runs at the playhead, and becomes part of the scenario. Tab completes, ↑ recalls, and Shift+Enter adds a
      line.
    </p>
    <p class="suggestions">
      {#each SUGGESTIONS as command (command)}
        <button class="button small" onclick={() => terminal.submit(command).then(() => input.focus())}>
          <code>{command}</code>
        </button>
      {/each}
    </p>
  {/each}
</div>
<p class="candidates muted" role="status">
  {candidates.slice(0, MOST_CANDIDATES).join('   ')}{candidates.length > MOST_CANDIDATES ? '   …' : ''}
</p>
<div class="prompt">
  <span class="time">{clockText(session.moment.atMs)}</span>
  <span class="dollar" aria-hidden="true">$</span>
  <textarea
    bind:this={input}
    bind:value={terminal.text}
    rows={Math.min(8, terminal.text.split('\n').length)}
    aria-label="Command"
    placeholder="oc get machines"
    autocapitalize="off"
    autocomplete="off"
    spellcheck="false"
    enterkeyhint="send"
    {onkeydown}></textarea>
  <button class="button small" disabled={!terminal.text.trim()} onclick={() => terminal.submit()}>Run</button>
</div>

<style>
  .log {
    height: 11rem;
    padding: var(--space-3) var(--space-4);
    overflow-y: auto;
    outline-offset: -2px;
    background: var(--surface-sunken);
    resize: vertical;
  }

  .entry,
  .prompt {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
  }

  .entry + .entry,
  .suggestions {
    margin-top: var(--space-2);
  }

  .suggestions {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .time {
    min-width: 3.25rem;
    color: var(--text-muted);
    font-size: 0.75rem;
    font-variant-numeric: tabular-nums;
  }

  .candidates,
  .dollar,
  textarea {
    font: var(--text-small) / 1.5 var(--font-mono);
  }

  .candidates:not(:empty) {
    padding: var(--space-2) var(--space-4);
    white-space: pre-wrap;
  }

  .prompt {
    grid-template-columns: auto auto minmax(0, 1fr) auto;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }

  .prompt:has(textarea:focus) {
    border-color: var(--accent);
    box-shadow: 0 -1px var(--accent);
  }

  .dollar {
    color: var(--accent);
    font-weight: 700;
  }

  textarea {
    padding: 0 1ch;
    border: 0;
    outline: none;
    background: none;
    resize: none;
    field-sizing: content;
    max-height: 12rem;
  }
</style>

<!-- A command and what it printed. The command wraps; output keeps its columns, and scrolls. -->
<script lang="ts">
  const MOST_LETTERS = 200_000;

  const { command, stdout, stderr }: { command: string; stdout: string; stderr: string } = $props();

  function cut(printed: string): string {
    // eslint-disable-next-line no-control-regex -- colours and cursor moves, which only a real terminal understands
    const text = printed.replace(/\x1b\[[\d;?]*[A-Za-z]/g, '');
    return text.length > MOST_LETTERS
      ? `${text.slice(0, MOST_LETTERS)}\n… and ${text.length - MOST_LETTERS} more characters`
      : text.trimEnd();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<pre tabindex={stdout.trim() ? 0 : undefined}><span class="command">{cut(command)}</span>{#if stdout.trim()}<samp
      >{cut(stdout)}</samp
    >{/if}{#if stderr.trim()}<samp class="error">{cut(stderr)}</samp>{/if}</pre>

<style>
  pre {
    margin: 0;
    overflow-x: auto;
    outline-offset: -2px;
    color: var(--text);
  }

  span,
  samp {
    display: block;
    font: inherit;
  }

  .command,
  .error {
    position: sticky;
    left: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .command {
    padding-left: 2ch;
    text-indent: -2ch;
  }

  .command::before {
    content: '$ ';
    color: var(--accent);
    font-weight: 700;
  }

  samp {
    color: var(--text-muted);
  }

  .error {
    color: var(--alarm);
  }
</style>

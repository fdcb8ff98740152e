<!-- Asks for the commands that stand for a step. -->
<script lang="ts">
  import type { Suggestion } from '../../import/script/suggestions';

  interface Props {
    /** The step, as it was told. */
    step: string;
    suggestions: readonly Suggestion[];
    typed?: string;
    /** With no commands, the step is left out. */
    fill: (commands: string) => void;
  }

  let { step, suggestions, typed = '', fill }: Props = $props();
  let field: HTMLTextAreaElement;

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (typed.trim()) fill(typed.trim());
  }

  function suggest({ command }: Suggestion): void {
    typed = command;
    field.focus();
  }
</script>

<form {onsubmit}>
  <textarea
    class="field"
    rows="1"
    spellcheck="false"
    autocapitalize="off"
    placeholder="An oc or sim command"
    aria-label="Commands for: {step}"
    bind:this={field}
    bind:value={typed}
    onkeydown={(event) => event.key === 'Enter' && !event.shiftKey && onsubmit(event)}></textarea>
  <div class="row">
    {#each suggestions as suggestion (suggestion.label)}
      <button type="button" class="button small" title={suggestion.command} onclick={() => suggest(suggestion)}>
        {suggestion.label}
      </button>
    {/each}
    <span class="ends">
      <button type="button" class="button quiet small" onclick={() => fill('')}>Leave it out</button>
      <button class="button primary small" disabled={!typed.trim()}>Fill in</button>
    </span>
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    margin-top: var(--space-1);
  }

  textarea {
    padding-block: var(--space-2);
    font: var(--text-small) / 1.4 var(--font-mono);
    field-sizing: content;
    resize: vertical;
  }

  .row,
  .ends {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }

  .ends {
    margin-left: auto;
  }
</style>

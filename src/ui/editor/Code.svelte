<!-- YAML in CodeMirror. Tab moves the focus on, as it does elsewhere. -->
<script lang="ts">
  import { yaml } from '@codemirror/lang-yaml';
  import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
  import type { Extension, Text } from '@codemirror/state';
  import { EditorView, keymap } from '@codemirror/view';
  import { basicSetup } from 'codemirror';
  import { untrack } from 'svelte';
  import type { Problem } from '../../scenario/problem';
  import { codeTheme } from './code-theme';

  interface Props {
    label: string;
    text: string;
    problems: readonly Problem[];
    severity?: Diagnostic['severity'];
    extension?: Extension;
    ontype: (text: string) => void;
    /** With these, the text has no history but its owner's. */
    onundo?: () => void;
    onredo?: () => void;
  }

  const { label, text, problems, severity = 'error', extension = [], ontype, onundo, onredo }: Props = $props();
  let view = $state.raw<EditorView>();
  /** What the view was last given, or last reported. */
  let shown = '';
  let showing = false;

  export function goTo(problem?: Problem): void {
    if (problem && view)
      view.dispatch({ selection: { anchor: mark(view.state.doc, problem).from }, scrollIntoView: true });
    view?.focus();
  }

  function mark(doc: Text, { line = 1, column = 1, message }: Problem): Diagnostic {
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return { from: from + column - 1 < to ? from + column - 1 : from, to, severity, message };
  }

  function create(parent: HTMLElement): () => void {
    const keys = Object.entries({ 'Mod-z': onundo, 'Mod-Shift-z': onredo, 'Mod-y': onredo });
    const extensions = [
      keymap.of(keys.flatMap(([key, act]) => (act ? { key, run: () => (act(), true) } : []))),
      basicSetup,
      yaml(),
      codeTheme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !showing) ontype((shown = state.doc.toString()));
      }),
      extension,
    ];
    view = new EditorView({ parent, doc: (shown = text), extensions });
    return (): void => view?.destroy();
  }

  // Only the lines that differ are replaced, so that the cursor and the scroll stay.
  $effect(() => {
    if (!view || text === shown) return;
    const [old, next] = [view.state.doc.toString(), view.state.toText((shown = text)).toString()];
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === next[from]) from++;
    while (kept < Math.min(old.length, next.length) - from && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
    showing = true;
    view.dispatch({ changes: { from, to: old.length - kept, insert: next.slice(from, next.length - kept) } });
    showing = false;
  });

  $effect(() => {
    if (!view) return;
    const { state } = view;
    const placed = problems.filter(({ line }) => line !== undefined);
    view.dispatch(
      setDiagnostics(
        state,
        placed.map((problem) => mark(state.doc, problem)),
      ),
    );
  });
</script>

<div {@attach (parent) => untrack(() => create(parent))}></div>

<style>
  div {
    height: 100%;
    min-height: 0;
  }
</style>

import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const RAISED = { background: 'var(--surface-raised)', color: 'var(--text)', border: '1px solid var(--border)' };

/** In the page's own colours, so that it follows the light and the dark theme. */
export const codeTheme: Extension = [
  EditorView.theme({
    '&': { height: '100%', background: 'var(--surface)', fontSize: 'var(--text-small)' },
    '&.cm-focused': { outline: 'none' },
    // An outline would go under the gutter.
    '&.cm-focused::after': {
      content: '""',
      position: 'absolute',
      inset: 0,
      zIndex: 201,
      border: '2px solid var(--focus)',
      pointerEvents: 'none',
    },
    // A wrapped line must not look like a key at the top level.
    '.cm-line': { paddingLeft: '9ch', textIndent: '-8ch' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.55' },
    '.cm-cursor': { borderColor: 'var(--text)' },
    '.cm-gutters': { background: 'var(--surface-sunken)', color: 'var(--text-muted)', border: 'none' },
    '.cm-activeLine, .cm-activeLineGutter': { background: '#8881' },
    '.cm-selectionBackground': { background: 'color-mix(in srgb, var(--accent) 22%, transparent) !important' },
    '.cm-tooltip, .cm-panels, .cm-textfield, .cm-button, .cm-foldPlaceholder': RAISED,
    '.cm-tooltip': { maxWidth: 'min(30rem, 90vw)', borderRadius: 'var(--radius-small)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--on-accent)' },
    '.cm-completionIcon': { display: 'none' },
    '.cm-lintRange-error': { backgroundColor: 'var(--alarm-soft)' },
    '.cm-lintRange-warning': { backgroundColor: 'var(--waiting-soft)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: [tags.comment, tags.punctuation, tags.meta], color: 'var(--text-muted)' },
    ]),
  ),
];

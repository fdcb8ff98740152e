<!-- Text in which names light up their tiles, and terms explain themselves. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Session } from '../session/session.svelte';
  import { decorate, termsNotIn, wordsIn } from './decorate';
  import { markdownToHtml } from './markdown';

  interface Props {
    session: Session;
    text: string;
    /** It is not Markdown. */
    plain?: boolean;
    /** What the reader has read before. Terms that appear there are not marked again; `true` marks none. */
    earlier?: string | true;
  }

  const { session, text, plain = false, earlier = '' }: Props = $props();
  // Derived, so that the text is built again only when it differs, and keeps the focus meanwhile.
  const shown = $derived(text);
  const isPlain = $derived(plain);
  const read = $derived(earlier);
  const keys = $derived(session.run?.keys);
  const names = $derived(
    wordsIn(shown)
      .filter((word) => keys?.has(word))
      .join(' '),
  );

  function render(element: HTMLElement): () => void {
    if (isPlain) element.textContent = shown;
    else element.innerHTML = markdownToHtml(shown);
    const known = new Set(names.split(' '));
    decorate(element, (word) => known.has(word), read === true ? [] : termsNotIn(read));
    for (const span of element.querySelectorAll<HTMLElement>('[data-name]')) {
      const name = span.textContent;
      span.onpointerenter = (): void => light(name);
      span.onpointerleave = (): void => light();
      span.onclick = (): void => void (session.selection = keys?.get(name));
    }
    return (): void => untrack(() => (lit ? light() : undefined));
  }

  let lit = false;
  function light(...pointedAt: string[]): void {
    lit = pointedAt.length > 0;
    session.highlighted = pointedAt;
  }
</script>

<div class={['prose', { plain }]} {@attach render}></div>

<style>
  .plain {
    display: inline;
  }

  .prose :global {
    > * + :is(p, pre, blockquote, h1, h2, h3) {
      margin-block: 0.6em 0;
    }

    ul,
    ol {
      margin-block: 0.4em 0;
      padding-left: 1.3em;
    }

    h1,
    h2,
    h3 {
      font-size: 1em;
    }

    pre {
      white-space: pre-wrap;
    }

    code {
      padding: 0.1em 0.3em;
      border-radius: 0.3em;
      background: var(--surface-hover);
      overflow-wrap: anywhere;
    }

    [data-name] {
      border-radius: 0.25em;
      font-weight: 600;
      cursor: pointer;
    }

    [data-name]:hover {
      background: var(--accent-soft);
      color: var(--accent);
    }

    [data-term] {
      padding: 0;
      border: 0;
      background: none;
      line-height: inherit;
      text-decoration: underline dotted var(--border-strong) 1.5px;
      text-underline-offset: 0.22em;
      cursor: help;
      user-select: text;
    }

    [data-term]:hover {
      color: var(--accent);
    }
  }
</style>

import { GLOSSARY, type Term } from './glossary';

interface Span {
  start: number;
  text: string;
  element: HTMLElement;
}

/** A word could be a name by chance, so outside code a name must have a hyphen or a digit. */
const NAME = /[a-z0-9][a-z0-9.]*[-0-9][a-z0-9.-]*[a-z0-9]/g;
const WORD = /[a-z0-9][a-z0-9.-]*[a-z0-9]/g;

/** Marks the names of objects with `data-name`, and makes a button of each of `terms` where it first appears. */
export function decorate(root: HTMLElement, isName: (word: string) => boolean, terms: readonly Term[]): void {
  const unmet = new Set(terms);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) if (walker.currentNode instanceof Text) nodes.push(walker.currentNode);
  for (const node of nodes.filter(({ parentElement }) => !parentElement?.closest('a, pre'))) {
    const names = [...node.data.matchAll(node.parentElement?.closest('code') ? WORD : NAME)];
    const spans = names.filter(([word]) => isName(word)).map(nameSpan);
    for (const term of unmet) {
      const match = term.pattern.exec(node.data);
      if (match && unmet.delete(term)) spans.push(termSpan(match, term));
    }
    wrap(node, spans);
  }
  for (const link of root.querySelectorAll('a')) Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
}

/** Every word of a text that `decorate` might take for a name. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function termsNotIn(text: string): Term[] {
  return GLOSSARY.filter(({ pattern }) => !pattern.test(text));
}

function nameSpan({ 0: text, index }: RegExpExecArray): Span {
  const element = document.createElement('span');
  element.dataset.name = text;
  return { start: index, text, element };
}

function termSpan({ 0: text, index }: RegExpExecArray, { name }: Term): Span {
  const element = document.createElement('button');
  element.dataset.term = name;
  element.title = 'What is this?';
  return { start: index, text, element };
}

/** From the end, so that earlier offsets stay true. Of two that overlap, the later wins. */
function wrap(node: Text, spans: Span[]): void {
  for (const { start, text, element } of spans.sort((a, b) => b.start - a.start)) {
    if (start + text.length > node.length) continue;
    const wrapped = node.splitText(start);
    wrapped.splitText(text.length);
    wrapped.replaceWith(element);
    element.append(wrapped);
  }
}

import { micromark } from 'micromark';

/** Micromark escapes HTML and blanks script links. Images are off too: they would call another origin. */
export function markdownToHtml(markdown: string): string {
  return micromark(markdown, { extensions: [{ disable: { null: ['labelStartImage'] } }] });
}

// It has no imports, so that the page can use it without the shell.

/** Text from a ticket, a chat or Windows, as if it had been typed: no byte order mark, plain spaces and line feeds. */
export function asTyped(text: string): string {
  return text
    .replaceAll('\uFEFF', '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00A0\u2007\u202F]/g, ' ');
}

/** One word of a command line, whatever it holds. */
export function quoted(word: string): string {
  return /^[\w.,:=/@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function commandLine(...words: readonly string[]): string {
  return words.map(quoted).join(' ');
}

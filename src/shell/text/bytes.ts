// Under LC_ALL=C a tool sees bytes. They are kept in strings, one to a character, as just-bash pipes them.

const CHUNK = 8192;

export function fromBuffer(buffer: Uint8Array): string {
  let bytes = '';
  for (let at = 0; at < buffer.length; at += CHUNK) bytes += String.fromCharCode(...buffer.subarray(at, at + CHUNK));
  return bytes;
}

export function toBuffer(bytes: string): Uint8Array {
  return new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
}

export function encode(text: string): string {
  return fromBuffer(new TextEncoder().encode(text));
}

export function decode(bytes: string): string {
  return new TextDecoder().decode(toBuffer(bytes));
}

/** Without their ends. A last line counts even if it has none. */
export function linesOf(bytes: string, end: string = '\n'): string[] {
  const lines = bytes.split(end);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** With their ends. */
export function wholeLines(bytes: string): string[] {
  return bytes.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function upperCase(bytes: string): string {
  return bytes.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

export function lowerCase(bytes: string): string {
  return bytes.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Reads C's escapes. `other` gives what an unknown one, such as `\q`, becomes. */
export function unescaped(bytes: string, other: (letter: string) => string = (letter) => letter): string {
  return bytes.replace(/\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|([^]))/g, (_, octal, hex, letter) => {
    if (letter) return letter === '\\' ? letter : (CONTROLS[letter] ?? other(letter));
    return String.fromCharCode((octal ? parseInt(octal, 8) : parseInt(hex, 16)) & 0xff);
  });
}

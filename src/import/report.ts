/** What an import did with its input, a sentence for each thing. */
export interface ImportReport {
  used: string[];
  assumed: string[];
  skipped: string[];
}

/** One pasted text or file. */
export interface Source {
  name: string;
  text: string;
}

/** A part of a source, with the line where it starts. */
export interface Excerpt {
  source: string;
  line: number;
  text: string;
}

export function placeOf({ source, line }: Pick<Excerpt, 'source' | 'line'>): string {
  return `${source}, line ${line}`;
}

/** `a, b, c and 4 more`. */
export function listed(names: readonly string[], most: number = 4): string {
  return names.length > most ? `${names.slice(0, most).join(', ')} and ${names.length - most} more` : names.join(', ');
}

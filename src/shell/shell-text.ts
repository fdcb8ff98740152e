/** The programs whose commands are worth running. A pasted line that names none is left out. */
const SIMULATED =
  /(^|[\s|;&(`])(oc|kubectl|hypershift|hcp|sim)\s|^(sleep|export|cat|sed|jq|echo|printf|cp|mv|for|while|until|if)\s|^[A-Za-z_]\w*=/;

/** Without a prompt, only these openings tell a command from a sentence. */
const UNPROMPTED =
  /^(?:(?:oc|kubectl)\s+(?:-|(?:get|create|apply|delete|scale|patch|annotate|label|wait|project|new-project|describe|logs|adm|replace|cordon|uncordon|drain|taint|config|events|rollout|run|process|explain)\s|whoami\b)|(?:hypershift|hcp)\s+(?:install|create)\b|sleep\s+[\d.]+[smhd]?$|(?:export\s+)?[A-Za-z_]\w*=\S|cat\s+(?:<<|>)|sed\s+-|for\s+\w+\s+in\s.*(?:;\s*do\b|$))/;

export function isSimulated(command: string): boolean {
  return SIMULATED.test(command);
}

export function opensCommand(line: string): boolean {
  return UNPROMPTED.test(line) && !/[a-z][.?!:]$/.test(line);
}

/** Follows a command line by line, and knows when a shell would stop asking for more. */
export class CommandReader {
  private readonly lines: string[] = [];
  private quote: string | undefined;
  private heredocs: string[] = [];
  private depth = 0;
  private continues = false;

  get text(): string {
    return this.lines.join('\n');
  }

  get complete(): boolean {
    return !this.quote && this.heredocs.length === 0 && this.depth <= 0 && !this.continues;
  }

  /** Returns the text so far, and forgets it. */
  restart(): string {
    return this.lines.splice(0).join('\n');
  }

  add(typed: string): void {
    const [terminator] = this.heredocs;
    if (terminator !== undefined) {
      if (typed.trim() === terminator) this.heredocs.shift();
      this.lines.push(typed.trim() === terminator ? terminator : typed.trimEnd());
      return;
    }
    // Editors curl quotes, turn -- into a dash, and leave spaces after a backslash.
    const line = typed
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/(?<=\s)[–—](?=[a-z])/g, '--')
      .trimEnd();
    this.lines.push(line);
    const bare = this.unquoted(line);
    if (bare.includes('<<'))
      this.heredocs.push(...[...line.matchAll(/(?<!<)<<-?\s*['"\\]?([A-Za-z_]\w*)/g)].map(([, word = '']) => word));
    this.depth +=
      (bare.match(/(?:^|[;&|])\s*(?:for|while|until|if)\s/g)?.length ?? 0) -
      (bare.match(/(?:^|;)\s*(?:done|fi)\b/g)?.length ?? 0);
    this.continues = /(?:\\|\||&&)$/.test(bare.trimEnd());
  }

  /** The line without its quoted parts and its comment. It leaves `quote` as the line does. */
  private unquoted(line: string): string {
    let bare = '';
    for (let index = 0; index < line.length; index++) {
      const letter = line.charAt(index);
      if (letter === '\\' && this.quote !== "'" && index < line.length - 1) index++;
      else if (this.quote) this.quote = letter === this.quote ? undefined : this.quote;
      else if (letter === '#' && /^\s?$/.test(line.charAt(index - 1))) break;
      else if (letter === "'" || letter === '"') this.quote = letter;
      else bare += letter;
      if (letter === "'" || letter === '"') bare += '_';
    }
    return bare;
  }
}

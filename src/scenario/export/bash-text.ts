import { parseDuration, SECOND } from '../../engine/duration';
import { asTyped, quoted } from '../../shell/typing';
import { CommandReader } from '../../shell/shell-text';

/** `sim` where a command can start. */
const SIM = /(?:^|[;&|(`]|\b(?:do|then|else)\s)\s*sim\s/m;
const DURATION =
  /(?<=(?:^|[;&]|\b(?:do|then|else) )[ \t]*)(sleep +|sim settle +--timeout[ =])([\d.]+[a-z][\d.a-z]*)(?=[ \t]*(?:$|[;&#]))/gm;

export function comment(text: string): string {
  return text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => `# ${line}`.trimEnd())
    .join('\n');
}

/** A here-document that expands nothing, and that no line of the text can end. */
export function writeFile(name: string, text: string): string {
  if (!text.endsWith('\n')) return `printf %s ${quoted(text)} > ${quoted(name)}`;
  let end = 'EOF';
  while (text.includes(end)) end += '_';
  return `cat > ${quoted(name)} <<'${end}'\n${text}${end}`;
}

/** A script's top-level commands, each with all of its lines. */
function commandsOf(script: string): string[] {
  const commands: string[][] = [];
  let reader: CommandReader | undefined;
  for (const line of asTyped(script).trimEnd().split('\n')) {
    if (!reader || reader.complete) {
      reader = new CommandReader();
      commands.push([]);
    }
    reader.add(line);
    commands.at(-1)?.push(line);
  }
  return commands.map((lines) => lines.join('\n'));
}

export function usesSim(script: string): boolean {
  return SIM.test(script);
}

/** Not every sleep knows units, and the script's own `sim settle` takes seconds. */
function inSeconds(command: string): string {
  return command.replace(DURATION, (call, lead: string, length: string) => {
    const lengthMs = parseDuration(length);
    if (lengthMs === undefined) return call;
    return lead.startsWith('sleep') ? `sleep ${lengthMs / SECOND}` : `sim settle ${Math.ceil(lengthMs / SECOND)}`;
  });
}

function forRealShell(command: string): string {
  // What follows the first line is data.
  if (command.includes('<<')) return command;
  // An indented line may be the only one of a function or a case, which a comment would leave empty.
  return /^sim\s+(?!settle|new)[^;&|]*$/.test(command) ? comment(command) : inSeconds(command);
}

/** A step's script as a real bash needs it. */
export function realScript(script: string): string {
  return commandsOf(script).map(forRealShell).join('\n');
}

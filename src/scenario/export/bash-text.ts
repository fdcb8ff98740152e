import { parseDuration, SECOND } from '../../engine/duration';
import { asTyped, quoted } from '../../shell/typing';
import { CommandReader } from '../../shell/shell-text';

/** `sim` where a command can start. */
const SIM = /(?:^|[;&|(`]|\b(?:do|then|else)\s)\s*sim\s/m;
const GENERATOR = /(?<=^|[;&]\s*)sim new [^|;&<>\n]*[^|;&<>\s](?=\s*[|>])/gm;
const SLEEP = /(?<=(?:^|[;&])[ \t]*)sleep +([\d.]+[a-z][\d.a-z]*)(?=[ \t]*(?:$|[;&]))/g;

export function comment(text: string): string {
  return text
    .trim()
    .split(/\r\n?|\n/)
    .map((line): string => `# ${line}`.trimEnd())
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
  return commands.map((lines): string => lines.join('\n'));
}

export function usesSim(script: string): boolean {
  return SIM.test(script);
}

export function generatorsIn(script: string): string[] {
  return script.match(GENERATOR) ?? [];
}

function forRealShell(command: string, generated: ReadonlyMap<string, string>): string {
  // What follows the first line is data.
  if (command.includes('<<')) return command;
  const text = command.replace(GENERATOR, (call): string =>
    generated.has(call) ? `cat ${generated.get(call)}` : call,
  );
  // An indented line may be the only one of a function or a case, which a comment would leave empty.
  if (/^sim\s[^;&|]*$/.test(text)) return comment(text);
  if (text.includes('\n')) return text;
  // Not every sleep knows units.
  return text.replace(SLEEP, (call, length: string): string => {
    const lengthMs = parseDuration(length);
    return lengthMs === undefined ? call : `sleep ${lengthMs / SECOND}`;
  });
}

/** A step's script as a real bash needs it. `generated` names the file that stands for each `sim new`. */
export function realScript(script: string, generated: ReadonlyMap<string, string>): string {
  return commandsOf(script)
    .map((command): string => forRealShell(command, generated))
    .join('\n');
}

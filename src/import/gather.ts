import { addTo } from '../engine/grouping';
import { toYaml } from '../shell/serialize';
import { BadInput } from '../scenario/problem';
import { extract, type PastedCommand, type Piece } from './extract';
import { identityOf, isModelled, objectsIn, titleOf, whyUnmodelled, type Pasted } from './objects';
import { listed, placeOf, type Excerpt, type ImportReport, type Source } from './report';
import { isSimulated } from '../shell/shell-text';

/** What the sources hold, sorted by what becomes of it. */
export interface Material {
  /** They exist before the first command. */
  objects: Pasted[];
  commands: PastedCommand[];
  /** The manifests that commands read with `-f`. */
  files: Map<string, Pasted[]>;
  /** Everything that is not a manifest, for clues. */
  prose: string;
}

const READS_FILE = /\s(?:-f|--filename)[ =]?['"]?([\w./~][\w./~-]*)/g;
const CREDENTIALS =
  /\b(?:oc|kubectl)\b.*\s(?:login|create\s+secret|set\s+data|secrets?\b.*(?:-p|--patch))\b|\b\w*(?:PASSWORD|TOKEN|SECRET_|_KEY\b)\w*=\S{8}|--token[ =]/;
const INTERACTIVE = /\b(?:oc|kubectl)\s+(?:edit|debug|exec|rsh|adm\s+(?:must-gather|inspect))\b/;

/** A heredoc keeps its other documents. */
function withoutSecrets(command: string): string {
  if (!/"?kind"?:\s*"?Secret\b/.test(command)) return command;
  const [first = '', ...body] = command.split('\n');
  const terminator = body.pop();
  const kept = body
    .join('\n')
    .split(/^---\s*$\n?/m)
    .filter((document): boolean => !/"?kind"?:\s*"?Secret\b/.test(document));
  return kept.some((document): string => document.trim()) && !first.includes('Secret')
    ? [first, kept.join('---\n').trimEnd(), terminator].join('\n')
    : '';
}

function reasonToSkip({ text }: PastedCommand): string | undefined {
  if (CREDENTIALS.test(text.split('\n')[0] ?? '') || withoutSecrets(text) === '')
    return 'A command that holds credentials';
  const [line = ''] = text.split('\n');
  if (INTERACTIVE.test(line)) return `\`${line}\`, which is interactive; add what it changed as \`oc patch\``;
  return isSimulated(text) ? undefined : `\`${line.split(/\s/)[0]}\`, which is not simulated`;
}

class Gatherer {
  readonly material: Material = { objects: [], commands: [], files: new Map(), prose: '' };
  private readonly groups: { source: string; objects: Pasted[] }[] = [];
  private readonly unmodelled: Pasted[] = [];
  private readonly prose: Excerpt[] = [];

  constructor(private readonly report: ImportReport) {}

  add(piece: Piece): void {
    if (piece.type === 'command') this.addCommand(piece);
    else if (piece.type === 'prose') this.prose.push(piece);
    else this.groups.push({ source: piece.source, objects: this.modelled(objectsIn(piece)) });
  }

  finish(): Material {
    const { material, report } = this;
    for (const command of material.commands) this.bindFiles(command);
    const byIdentity = new Map(
      this.groups.flatMap(({ objects }) => objects).map((object): [string, Pasted] => [identityOf(object), object]),
    );
    material.objects = [...byIdentity.values()];
    material.prose = [
      ...this.prose.map(({ text }): string => text),
      ...material.commands.map(({ output }): string => output),
    ].join('\n');
    for (const [kind, objects] of groupedByKind(this.unmodelled)) {
      const why = whyUnmodelled(objects[0] as Pasted);
      report.skipped.push(
        `${kind} ${listed(objects.map((object): string => titleOf(object).slice(kind.length + 1)))}: ${why}.`,
      );
    }
    const [first] = this.prose;
    if (first)
      report.skipped.push(
        `${this.prose.length} ${this.prose.length === 1 ? 'line' : 'lines'} of other text, from ${placeOf(first)}.`,
      );
    return material;
  }

  private modelled(objects: Pasted[]): Pasted[] {
    for (const object of objects) if (!isModelled(object)) this.unmodelled.push(object);
    return objects.filter(isModelled);
  }

  private addCommand(command: PastedCommand): void {
    const shown = /^cat\s+([\w./~-]+)$/.exec(command.text)?.[1];
    const printed = this.printedObjects(command);
    if (shown && printed) return void this.material.files.set(shown, printed);
    const reason = shown ? `\`${command.text}\`, whose file is not a manifest` : reasonToSkip(command);
    if (reason) return void this.report.skipped.push(`${reason} (${placeOf(command)}).`);
    const text = withoutSecrets(command.text);
    if (text !== command.text)
      this.report.skipped.push(`A Secret in a heredoc (${placeOf(command)}): its data is left out.`);
    // What `oc get -o yaml` showed is taken as it stands, unless the commands before it made that object.
    const madeHere = ({ metadata }: Pasted): boolean =>
      this.material.commands.some(
        ({ text: earlier, output }): boolean =>
          /\b(create|apply)\b/.test(earlier) && `${earlier} ${output}`.includes(metadata.name ?? ''),
      );
    if (printed && /\sget\s/.test(text))
      this.groups.push({ source: '', objects: printed.filter((object): boolean => !madeHere(object)) });
    this.material.commands.push({ ...command, text });
  }

  /** Output is often cut short or edited, so output that does not parse is no error. */
  private printedObjects({ output, source, line }: PastedCommand): Pasted[] | undefined {
    const manifests = extract({ name: source, text: output }).find(({ type }): boolean => type === 'manifests');
    try {
      return manifests && this.modelled(objectsIn(manifests));
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      this.report.skipped.push(
        `The output of the command at ${placeOf({ source, line })}: it is not a whole manifest.`,
      );
      return undefined;
    }
  }

  /** A file that a command reads is the source of that name, or else the next manifests that were pasted. */
  private bindFiles({ text }: PastedCommand): void {
    for (const [, name = ''] of text.matchAll(READS_FILE)) {
      const written = this.material.commands.some((other): boolean =>
        other.text.replace(/>\s+/g, '>').includes(`>${name}`),
      );
      if (written || this.material.files.has(name)) continue;
      const baseName = (path: string): string | undefined => path.split('/').at(-1);
      const named = this.groups.filter(({ source }): boolean => baseName(source) === baseName(name));
      const chosen =
        named.length > 0
          ? named
          : this.groups.filter(({ source }): boolean => source !== '' && !/\.(ya?ml|json)$/i.test(source)).slice(0, 1);
      if (chosen.length === 0) continue;
      this.material.files.set(
        name,
        chosen.flatMap(({ objects }): Pasted[] => objects),
      );
      if (named.length === 0)
        this.report.assumed.push(
          `${name} holds ${listed(chosen.flatMap(({ objects }): string[] => objects.map(titleOf)))}.`,
        );
      for (const group of chosen) this.groups.splice(this.groups.indexOf(group), 1);
    }
  }
}

export function groupedByKind(objects: readonly Pasted[]): Map<string, Pasted[]> {
  const groups = new Map<string, Pasted[]>();
  for (const object of objects) addTo(groups, object.kind, object);
  return groups;
}

export function gather(sources: readonly Source[], report: ImportReport): Material {
  const gatherer = new Gatherer(report);
  for (const source of sources) for (const piece of extract(source)) gatherer.add(piece);
  return gatherer.finish();
}

/** A fleet is written as JSON, which reads back many times faster. */
export function manifestText(objects: readonly object[]): string {
  return objects.length > 200
    ? `${objects.map((object): string => JSON.stringify(object)).join('\n')}\n`
    : objects.map(toYaml).join('---\n');
}

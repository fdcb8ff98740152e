import { ALL_PLATFORMS, DEFAULT_PLATFORM, PLATFORMS } from '../../platforms';
import type { ImportReport } from '../report';
import type { PastedCommand, Piece } from '../text/extract';
import { repliesIn } from './typed';

// Templates and commands use variables whose values a ticket may not give.

const DEFAULTED = /\$\{(\w+):?[=-]([^}\n]*)\}/g;
const ASSIGNED = /(?:^|[\s;])(?:export +)?([A-Za-z_]\w*)=(?:"([^"$`]*)"|'([^']*)'|([^\s"'$`;()]+)(?=[\s;]|$))/gm;
/** Text in single quotes is matched too, so that what it holds is passed over. */
const USE = /'[^'\n]*'|\$\{([A-Za-z_]\w*)\}|\$([A-Za-z_]\w*)/g;
const UNSET_NAMESPACE = / (?:-n|--namespace)[ =]"?\$\{?(\w+)\}?"?(?=\s|$)/g;
const FREE_TEXT = /^\s*(?:- )?(?:command|args|value|message|content|script):|^\s*- (?![\w.]+:)|^\s*(?![\w./-]+:|- )\S/;

/** A stand-in of the right form, by what the variable's name says it is. */
function standIn(name: string): string {
  if (/COUNT|REPLICAS|_SIZE$|^NUM/i.test(name) && !/VM_SIZE/i.test(name)) return '1';
  if (/(?:MACHINE|INSTANCE|NODE)_?TYPE|VM_SIZE/i.test(name)) {
    const named = ALL_PLATFORMS.find(
      (cloud) => cloud.name !== DEFAULT_PLATFORM && name.toLowerCase().includes(cloud.name),
    );
    return named?.workerType ?? PLATFORMS[DEFAULT_PLATFORM].smallType;
  }
  if (/VERSION/i.test(name)) return 'v1.32.0';
  if (/ZONE$|^AZ$/i.test(name)) return 'us-east-2a';
  if (/REGION/i.test(name)) return 'us-east-2';
  return /NAMESPACE|^NS$/i.test(name) ? 'default' : name.toLowerCase().replace(/_+/g, '-').replace(/^-|-$/g, '');
}

/** The variables of one import: what the text assigns, its templates' defaults, and else stand-ins. */
export class Variables {
  private readonly values = new Map<string, string>();

  private readonly commands: string;

  constructor(
    pieces: readonly Piece[],
    private readonly report: ImportReport,
  ) {
    this.commands = pieces.flatMap(({ type, text }) => (type === 'command' ? text : [])).join('\n');
    for (const { type, text } of pieces) {
      const pattern = type === 'command' ? ASSIGNED : DEFAULTED;
      for (const [, name = '', ...values] of text.matchAll(pattern))
        if (type === 'command' || !this.values.has(name))
          this.values.set(name, values.find((value) => value !== undefined) ?? '');
    }
  }

  known(name: string): string | undefined {
    return this.values.get(name);
  }

  /** `likely` is a value that the ticket suggests. */
  value(name: string, likely?: string): string {
    const value = this.values.get(name) ?? likely ?? standIn(name);
    if (!this.values.has(name))
      this.report.assumed.push(`\${${name}} has no value in the text, and is taken to be ${value}.`);
    this.values.set(name, value);
    return value;
  }

  /** A command with the values that the text assigns written out. */
  expanded(command: string): string {
    return command.replace(
      USE,
      (whole, braced: string | undefined, bare: string | undefined) => this.known(braced ?? bare ?? '') ?? whole,
    );
  }

  /** A command with a value for each variable that nothing sets. The name of its object is in its reply. */
  supplied(command: PastedCommand): PastedCommand {
    const [reply] = repliesIn(command.output);
    const text = command.text
      .replace(UNSET_NAMESPACE, (whole, name: string) => (this.isSet(name) ? whole : ''))
      .replace(USE, (whole, braced: string | undefined, bare: string | undefined, at: number, all: string) => {
        const name = braced ?? bare;
        if (!name || this.isSet(name) || /^(?:HOME|PWD|USER|PATH)$/.test(name) || /<<-?\s*['"]/.test(all.slice(0, at)))
          return whole;
        return this.value(
          name,
          /\b(?:scale|patch|delete|annotate|label|get) \S+[ /]"?$/.test(all.slice(0, at)) ? reply?.name : undefined,
        );
      });
    return { ...command, text };
  }

  private isSet(name: string): boolean {
    return (
      this.commands.includes(`${name}=`) ||
      new RegExp(`\\b(?:for|read(?: -r)?|as) \\$?${name}\\b|--arg ${name}\\b`).test(this.commands)
    );
  }

  /** A manifest as `clusterctl` or `envsubst` would fill it in. A container's own script is left alone. */
  filled(manifest: string): string {
    if (!manifest.includes('$')) return manifest;
    return manifest
      .replace(/\$([A-Z]\w*)/g, (whole, name: string) => (this.values.has(name) ? `\${${name}}` : whole))
      .replace(DEFAULTED, (_, name: string, fallback: string) => this.values.get(name) ?? fallback)
      .replace(/^.*\$\{\w+\}.*$/gm, (line) =>
        FREE_TEXT.test(line) ? line : line.replace(/\$\{(\w+)\}/g, (_, name: string) => this.value(name)),
      );
  }
}

import { isLive, type Pasted } from '../objects';
import { placeOf, type ImportReport } from '../report';
import type { PastedCommand, Piece } from '../text/extract';
import type { Section } from '../text/sections';
import { bundleOf, sketchesIn, type Bundle } from './bundles';
import { separated } from './compound';
import { fieldsOfFacts } from './fields';
import { factsIn } from '../shown/facts';
import { isOrder, onlyProposes, routineIn, timeTold, toldIn, wasNotRun, sentencesOf, type Told } from './prose';
import { flagsIn } from './shapes';
import { changes, type TicketStep } from './step';
import { namesIn } from './subjects';
import { impliedLook, typedStep } from './typed';
import type { Variables } from './variables';

/** Manifests, and where in the story they were pasted. */
export interface PlacedBundle extends Bundle {
  /** The step that comes just before. */
  after?: TicketStep;
  lead: string;
}

export interface Gathered {
  /** In the order of the text. */
  steps: TicketStep[];
  bundles: PlacedBundle[];
}

const OUTPUT = ['command', 'table', 'fields', 'manifests'];
const FOR_COMPARISON =
  /\b(?:for comparison|(?:works?|worked|fine|green|correct\w*|good|ok) (?:\w+ ){0,2}(?:on|in|with) (?:\w+ )?v?\d\.\d+|(?:on|with) (?:\w+ )?v?\d\.\d+\S* .{0,30}\b(?:works?|worked|is fine|instead)\b)/i;

/** Sorts the pieces of a ticket into steps, manifests and the rest. */
class Gatherer {
  readonly steps: TicketStep[] = [];
  readonly bundles: PlacedBundle[] = [];
  readonly unused: Piece[] = [];
  private readonly known: Set<string>;
  private readonly hasSteps: boolean;
  private readonly hasList: boolean;
  private readonly lastOutput: Map<Section, number>;

  constructor(
    private readonly pieces: readonly Piece[],
    private readonly variables: Variables,
    private readonly report: ImportReport,
  ) {
    const outputs = pieces.flatMap((piece) =>
      piece.type === 'command' ? [piece.output] : piece.type === 'table' ? [piece.text] : [],
    );
    const rowNames = outputs.flatMap((text) => text.slice(0, 100_000).match(/^[a-z][a-z0-9-]+(?= )/gm) ?? []);
    this.known = new Set([
      ...rowNames,
      ...pieces.flatMap(({ type, text }) => (type === 'command' ? namesIn(text.slice(0, 2000)) : [])),
    ]);
    this.hasList = pieces.some(({ section, type }) => section === 'steps' && type === 'item');
    this.lastOutput = new Map(
      pieces.flatMap(({ type, section }, at) => (OUTPUT.includes(type) ? [[section, at] as const] : [])),
    );
    this.hasSteps = pieces.some(
      ({ section, type, text }) => section === 'steps' && type !== 'heading' && /[a-z]{2}.* /i.test(text),
    );
  }

  add(piece: Piece, at: number): void {
    if (piece.type === 'heading') return;
    if (piece.section === 'expected' && piece.type !== 'log' && !this.goesOnAfterExpected(piece))
      this.unused.push(piece);
    else if (piece.type === 'command') this.addCommand(piece);
    else if (piece.type === 'manifests') this.addManifests(piece);
    else if (piece.type === 'fields') this.addFields(piece);
    else if (piece.type === 'table' && !FOR_COMPARISON.test(piece.lead)) this.steps.push(impliedLook(piece));
    else if (piece.type === 'log') this.steps.push({ ...impliedLook(piece), role: 'aside', text: '' });
    else if (piece.type === 'table' || !this.addProse(piece, at)) this.unused.push(piece);
  }

  /** Where "Expected" comes first and nothing closes it, a transcript that changes the cluster is no wish. */
  private goesOnAfterExpected(piece: Piece): boolean {
    return (
      piece.type === 'command' &&
      !this.pieces.some(({ section, type }) => section !== 'expected' && OUTPUT.includes(type)) &&
      this.pieces.some(
        (other) => other.type === 'command' && /\b(?:created|scaled|patched|deleted)$/m.test(other.output),
      )
    );
  }

  private addCommand(command: PastedCommand): void {
    const lead = sentencesOf(command.lead).at(-1) ?? '';
    const asked =
      command.output === '' &&
      (command.section === 'workaround' ||
        (command.section !== 'steps' && onlyProposes(lead)) ||
        /\b(?:not|never) (?:yet )?tried\b/i.test(lead));
    const why = asked
      ? 'it was asked for or advised, and not run'
      : FOR_COMPARISON.test(lead) && command.section !== 'steps'
        ? 'it is from a release that works'
        : undefined;
    if (why) this.report.skipped.push(`The command at ${placeOf(command)}: ${why}.`);
    else
      for (const one of separated(command))
        this.steps.push(typedStep(this.variables.supplied(one), (text) => this.variables.expanded(text)));
  }

  private addManifests(piece: Piece): void {
    const bundle = bundleOf({ ...piece, text: this.variables.filled(piece.text) });
    const [only, ...others] = bundle.objects;
    const showsResult = (object: Pasted): boolean =>
      piece.section === 'actual'
        ? this.steps.some(changes) && (isLive(object) || !!object.status || !object.spec)
        : object.kind === 'Machine' && !object.spec && this.steps.length > 0;
    if (only?.metadata.name && others.length === 0 && showsResult(only))
      this.steps.push(
        impliedLook(piece, {
          type: `${only.kind.toLowerCase()}.${only.apiVersion.split('/')[0]}`,
          name: only.metadata.name,
        }),
      );
    else this.bundles.push({ ...bundle, after: this.steps.at(-1), lead: piece.lead });
  }

  /** Part of a manifest either says more about the step before it, or shows a result. */
  private addFields(piece: Piece): void {
    const last = this.steps.at(-1);
    const intent = last?.type === 'told' && last.section === piece.section ? last.intent : undefined;
    const fields = fieldsOfFacts(factsIn(piece.text));
    if (intent?.verb === 'autoscaler') intent.flags.push(...flagsIn(piece.text));
    else if (sketchesIn(piece.text).length > 0) this.addManifests(piece);
    else if (intent && 'fields' in intent) intent.fields = { ...fields, ...intent.fields };
    else if (
      last?.type === 'told' &&
      intent?.verb === 'unknown' &&
      /^(?:edit|patch|change|update|set|add)/i.test(last.text) &&
      Object.keys(fields).length > 0
    )
      last.intent = { verb: 'set', fields };
    else this.steps.push({ ...impliedLook(piece), role: 'aside', text: '' });
  }

  private addProse(piece: Piece, at: number): boolean {
    const last = this.steps.at(-1);
    if (
      last?.type === 'told' &&
      last.intent.verb === 'autoscaler' &&
      /^\W{0,3}-[a-z]|^\S*autoscaler +--/.test(piece.text)
    )
      return last.intent.flags.push(...flagsIn(piece.text)) > 0;
    const told = this.toldBy(piece, at);
    const { source, line, section } = piece;
    for (const one of told)
      this.steps.push(
        'command' in one
          ? typedStep({ source, line, section, text: one.command, output: '', lead: '' })
          : { type: 'told', source, line, section, ...one, listed: piece.type === 'item' },
      );
    return told.length > 0;
  }

  private toldBy({ type, text, section }: Piece, at: number): Told[] {
    const isOutput = (other: Piece | undefined): boolean =>
      OUTPUT.includes(other?.type ?? '') && other?.section === section;
    const leadsOutput = this.pieces.slice(at + 1, at + 3).some(isOutput);
    const inList = type === 'item' || !this.hasList;
    if (section === 'steps') {
      const story = toldIn(text, this.known, false);
      const told =
        isOrder(text) || (inList && (type === 'item' || !/\b(?:I|[Ww]e|[Tt]hey|[Cc]ustomer)\b/.test(text)))
          ? toldIn(text, this.known, true)
          : story;
      // Among unnumbered lines, a caption is as likely as a step.
      const sure = told.filter(
        (one) =>
          type === 'item' ||
          story.length > 0 ||
          !('intent' in one && one.intent.verb === 'unknown') ||
          /^(?:re(?:start|boot)|run|upgrade|install|apply)/i.test(one.text),
      );
      return sure.length === 0 && leadsOutput ? timeTold(text) : sure;
    }
    if (section === 'version' || section === 'workaround') return leadsOutput ? timeTold(text) : [];
    const withinTranscript = leadsOutput && this.pieces.slice(Math.max(0, at - 3), at).some(isOutput);
    const listed =
      type === 'item' && !this.hasSteps
        ? toldIn(text, this.known, true).filter(
            (one) => !('intent' in one) || one.intent.verb !== 'unknown' || this.nextToStep(at),
          )
        : [];
    const routine = this.hasSteps || type === 'item' ? [] : routineIn(text, this.known);
    if (routine.length > 0) return routine;
    // An order that some output follows was carried out, wherever it stands.
    const ordered =
      at > 0 &&
      isOrder(text) &&
      !wasNotRun(text) &&
      (this.lastOutput.get(section) ?? 0) > at &&
      (withinTranscript || !this.hasSteps);
    const orders = ordered
      ? toldIn(text, this.known, true).filter((one) => !('intent' in one) || one.intent.verb !== 'unknown')
      : [];
    const told =
      [listed, orders].find((some) => some.length > 0) ??
      (withinTranscript || !this.hasSteps ? toldIn(text, this.known, false) : []);
    return told.length === 0 && leadsOutput ? timeTold(text) : told;
  }

  /** Whether the item before or after is a step, so that this list is one of steps. */
  private nextToStep(at: number): boolean {
    return [this.pieces[at - 1], this.pieces[at + 1]].some(
      (other) =>
        other?.type === 'item' &&
        toldIn(other.text, this.known, true).some((one) => !('intent' in one) || one.intent.verb !== 'unknown'),
    );
  }
}

/** `3, 5-9 and 12`. */
function lineRanges(lines: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && line - last[1] <= 2) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
}

export function gather(pieces: readonly Piece[], variables: Variables, report: ImportReport): Gathered {
  const gatherer = new Gatherer(pieces, variables, report);
  pieces.forEach((piece, at) => gatherer.add(piece, at));
  for (const source of new Set(gatherer.unused.map((piece) => piece.source))) {
    const lines = gatherer.unused.filter((piece) => piece.source === source).map(({ line }) => line);
    report.skipped.push(
      `Text that is no step, and gave only clues: ${source}, ${new Set(lines).size > 1 ? 'lines' : 'line'} ${lineRanges(lines)}.`,
    );
  }
  return gatherer;
}

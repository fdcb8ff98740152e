import { madeWhole } from '../inventory/abridged';
import { isLive, isModelled, titleOf, type Pasted } from '../objects';
import { listed, placeOf, type ImportReport } from '../report';
import { extract } from '../text/extract';
import { bundleOf, nounOfObject, withStraightQuotes, type Bundle, type Sketch } from './bundles';
import type { Gathered, PlacedBundle } from './gather';
import { changes, intentOf, sameKind, type TicketStep, type ToldStep, type Typed } from './step';
import { editedFile, repliesIn, typedStep } from './typed';
import type { Variables } from './variables';

// Joins the commands that read files to the manifests that were pasted, wherever those stand.

export interface Material {
  /** They exist before the first step. */
  objects: Pasted[];
  /** The manifests that commands read with `-f`. */
  files: Map<string, Pasted[]>;
  steps: TicketStep[];
  /** Of kinds that nothing simulates. */
  unmodelled: Pasted[];
}

const HEREDOC = /^([^\n]*<<-?\s*['"]?(\w+)['"]?[^\n]*)(?:\n([^]*?)(?:\n\2)?)?$/;
const NOT_APPLIED =
  /(?:\bnot|n't|never) (?:yet |been |actually )*(?:appl(?:y|ied)|created|deployed|tried|in use)\b(?! (?:by|to|on|until|when|for))|\b(?:would|will|could) (?:it|this|that) (?:help|work|fix)|\b(?:plan|going|want|about) to (?:apply|add|create|try)/i;
const WRITES_FILE = /(?<![2&])>\s*([\w./~-]+)/;

function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

function fileOf({ calls }: Typed): string | undefined {
  return calls
    .map(({ flags, verb }) => (verb === 'logs' ? undefined : flags.filename))
    .find((name) => name && name !== '-');
}

class Binder {
  readonly material: Material = { objects: [], files: new Map(), steps: [], unmodelled: [] };
  private readonly free: PlacedBundle[];
  /** By file name: what `cat` showed, or a heredoc wrote. */
  private readonly shown = new Map<string, Bundle>();
  private readonly written = new Map<string, Typed>();
  private readonly edited = new Set<string>();

  constructor(
    private readonly gathered: Gathered,
    private readonly variables: Variables,
    private readonly report: ImportReport,
  ) {
    this.free = [...gathered.bundles];
  }

  bind(): Material {
    const { material, gathered } = this;
    const typed = gathered.steps.filter((step) => step.type === 'typed');
    for (const step of typed) this.noteFile(step);
    const steps = gathered.steps.map((step) => (step.type === 'typed' ? this.command(step) : [step]));
    const placed = steps.map((own) => own.flatMap((step) => (step.type === 'told' ? this.told(step) : step)));
    const isTicket = placed
      .flat()
      .some((step) => (step.type === 'typed' ? step.role !== 'aside' : step.section !== 'header'));
    for (const bundle of this.free) {
      if (bundle.problem && !isTicket) throw bundle.problem;
      if (NOT_APPLIED.test(bundle.lead)) {
        this.report.skipped.push(`The manifest at ${placeOf(bundle)}: the ticket says that it was not applied.`);
        continue;
      }
      const after = gathered.steps.findIndex((step) => step === bundle.after);
      const inStory =
        placed
          .slice(0, after + 1)
          .flat()
          .some(changes) &&
        !bundle.objects.some(isLive) &&
        bundle.source === bundle.after?.source &&
        bundle.after.section === 'steps';
      if (bundle.objects.length > 0 && !inStory) material.objects.push(...this.modelled(bundle.objects));
      else if (after < 0) placed.unshift(this.applying(bundle, { ...bundle, section: 'steps' }));
      else
        placed[after + placed.length - steps.length]?.push(...this.applying(bundle, { ...bundle, section: 'steps' }));
    }
    material.steps = placed.flat();
    return material;
  }

  private modelled(objects: readonly Pasted[]): Pasted[] {
    this.material.unmodelled.push(...objects.filter((object) => !isModelled(object)));
    return objects.filter(isModelled);
  }

  private printed({ output, source, line }: Typed): Bundle | undefined {
    const text = extract({ name: source, text: output })
      .filter(({ type }) => type === 'manifests' || type === 'fields')
      .map((piece) => piece.text)
      .join('\n---\n');
    return text ? bundleOf({ source, line: line + 1, text: this.variables.filled(text) }) : undefined;
  }

  private noteFile(step: Typed): void {
    const edited = editedFile(step.text);
    const shown = /^(?:cat|type) +([\w./~\\-]+)$/.exec(step.text)?.[1];
    const bundle = (shown ?? edited) && this.printed(step);
    const written = step.role === 'plumbing' ? WRITES_FILE.exec(step.text.split('\n')[0] ?? '')?.[1] : undefined;
    if (edited) this.edited.add(baseName(edited));
    if (bundle) this.shown.set(baseName(shown ?? edited ?? ''), bundle);
    if (written) this.written.set(baseName(written), step);
  }

  private isRead(file: string): boolean {
    return this.gathered.steps.some((step) => step.type === 'typed' && baseName(fileOf(step) ?? '') === file);
  }

  /** A file that was saved from the cluster holds what its command wrote, unless it was changed out of sight. */
  private isWrittenHere(file: string): boolean {
    const writer = this.written.get(file);
    if (!writer || this.edited.has(file)) return false;
    if (HEREDOC.test(writer.text)) return true;
    const steps = this.gathered.steps.filter((step) => step.type === 'typed');
    const reader = steps.find((step) => baseName(fileOf(step) ?? '') === file);
    const reworked =
      writer.text.includes('|') || steps.some(({ text }) => /^(?:sed|yq) /.test(text) && text.includes(file));
    return (
      reworked ||
      (!this.shown.has(file) &&
        reader?.calls[0]?.verb !== 'create' &&
        !repliesIn(reader?.output ?? '').some(({ done }) => done !== 'unchanged'))
    );
  }

  private command(step: Typed): TicketStep[] {
    const shown = baseName(/^(?:cat|type) +(\S+)$/.exec(step.text)?.[1] ?? editedFile(step.text) ?? '');
    const bundle = this.shown.get(shown);
    if (bundle && !this.isRead(shown) && !this.free.some(({ text }) => text === bundle.text))
      this.free.push({ ...bundle, after: step, lead: step.lead });
    if (shown) return bundle || this.isRead(shown) ? [] : [{ ...step, role: 'aside' }];
    const saved = [...this.written].find(([, writer]) => writer === step)?.[0];
    if (saved && this.isRead(saved) && !this.isWrittenHere(saved)) return [];
    if (saved && !this.isRead(saved) && step.calls.length > 0) return [{ ...step, role: 'aside' }];
    if (step.role === 'look') this.restore(step);
    if (HEREDOC.test(step.text)) return this.heredoc(step, saved);
    const file = fileOf(step);
    return file && !/^https?:/.test(file) ? this.reading(step, file) : [file ? { ...step, role: 'hidden' } : step];
  }

  /** What `oc get -o yaml` showed before anything was changed is taken as it stands. */
  private restore(step: Typed): void {
    const earlier = this.gathered.steps.slice(0, this.gathered.steps.indexOf(step));
    if (!/-o[ =]*(?:yaml|json)\s*$|-o[ =]*(?:yaml|json) [^|]*$/.test(step.text) || earlier.some(changes)) return;
    const objects = this.printed(step)?.objects ?? [];
    this.material.objects.push(...this.modelled(objects.filter(({ spec }) => spec)));
  }

  /** A heredoc keeps its text, but for Secrets. One that has lost its lines gives its settings. */
  private heredoc(step: Typed, saved: string | undefined): TicketStep[] {
    const [, first = '', terminator = '', body = ''] = HEREDOC.exec(step.text) ?? [];
    if (!/\b(?:create|apply)\b/.test(first) && !saved) return [step];
    const straight = withStraightQuotes(body);
    const documents = (straight || step.output).split(/^---\s*$\n?/m).filter((document) => document.trim());
    const kept = documents.filter((document) => !/"?kind"?:\s*"?Secret\b/.test(document));
    if (kept.length < documents.length)
      this.report.skipped.push(`A Secret in a heredoc (${placeOf(step)}): its data is left out.`);
    if (kept.length === 0) return [];
    const text = kept.join('---\n').trimEnd();
    const bundle = bundleOf({
      ...step,
      text: text.replace(/\$\{?(\w+)\}?/g, (_, name: string) => this.variables.known(name) ?? 'unknown'),
    });
    if (bundle.sketches.length > 0)
      return saved ? (this.shown.set(saved, bundle), this.edited.add(saved), []) : this.sketched(bundle.sketches, step);
    const own = { ...step, text: `${first}\n${text}\n${terminator}`, objects: bundle.objects.filter(isModelled) };
    if (saved) this.written.set(saved, own);
    return [own];
  }

  private reading(step: Typed, file: string): TicketStep[] {
    const name = baseName(file);
    if (this.isWrittenHere(name)) return [{ ...step, objects: this.written.get(name)?.objects ?? [] }];
    const known = this.material.files.get(file);
    if (known && !this.edited.has(name)) return [{ ...step, objects: known }];
    const bundle = known ? undefined : (this.shown.get(name) ?? this.pastedAs(step, name));
    if (!bundle) return [step.role === 'aside' ? step : { ...step, role: 'hidden' }];
    if (bundle.objects.length === 0) return this.applying(bundle, step);
    this.material.files.set(file, this.modelled(bundle.objects));
    const objects = this.material.files.get(file) ?? [];
    return objects.length > 0 ? [{ ...step, objects }] : [];
  }

  /** The source of that name; or else manifests that are introduced by it, that the reply names, or that stand nearest. */
  private pastedAs(step: Typed, name: string): Bundle | undefined {
    const whole = this.free.filter(({ source }) => baseName(source) === name);
    if (whole[0]) return { ...whole[0], objects: whole.flatMap((bundle) => this.claim(bundle).objects) };
    const loose = this.free.filter(({ source }) => !/\.(?:ya?ml|json)$/i.test(source));
    const replied = repliesIn(step.output).map((reply) => reply.name);
    const namesOf = ({ objects, sketches }: Bundle): string[] => [
      ...objects.map(({ metadata }) => metadata.name ?? metadata.generateName ?? ''),
      ...sketches.map((sketch) => sketch.name ?? ''),
    ];
    const unnamed = loose.filter(({ lead, objects }) => !/\.(?:ya?ml|json)\b/.test(lead) && !objects.some(isLive));
    const found =
      loose.find(({ lead, text }) => `${lead} ${text.split('\n', 1)[0]}`.includes(name)) ??
      loose.find((bundle) =>
        namesOf(bundle).some(
          (own) => own && replied.some((other) => other === own || (own.endsWith('-') && other.startsWith(own))),
        ),
      ) ??
      (replied.length === 0 ? unnamed[0] : undefined);
    if (found && found.objects.length > 0)
      this.report.assumed.push(`${name} holds ${listed(found.objects.map(titleOf))}.`);
    return found && this.claim(found);
  }

  private claim(bundle: PlacedBundle): PlacedBundle {
    this.free.splice(this.free.indexOf(bundle), 1);
    return bundle;
  }

  /** "Create a machineset:" with its manifest, or "apply these". */
  private told(step: ToldStep): TicketStep[] {
    const { intent } = step;
    const holds = ({ objects, sketches }: Bundle): boolean =>
      intent.verb === 'create' &&
      !objects.some(isLive) &&
      [...objects.map(nounOfObject), ...sketches.map(({ noun }) => noun)].some(
        (noun) => noun && sameKind(noun, intent.noun),
      );
    const own = this.gathered.steps.filter(
      (other) => other.source === step.source && other.line === step.line && intentOf(other),
    );
    const following = this.free.filter(
      (bundle) =>
        own.some((other) => other === bundle.after) &&
        (intent.verb === 'apply' || intent.verb === 'unknown' || holds(bundle)),
    );
    const named = this.free.filter(({ source, lead }) =>
      [source, lead].some((name) => /\.(?:ya?ml|json)$/.test(name) && step.text.includes(baseName(name))),
    );
    const elsewhere = this.free
      .filter((bundle) => (intent.verb === 'apply' && !bundle.objects.some(isLive)) || holds(bundle))
      .slice(0, 1);
    const bundles = [following, named, elsewhere].find((some) => some.length > 0) ?? [];
    const applies = intent.verb !== 'unknown' || /^(?:appl|creat|deploy|us|add)/i.test(step.text);
    return bundles.length > 0 && applies
      ? bundles.flatMap((bundle) => this.applying(this.claim(bundle), step))
      : [step];
  }

  private applying(
    bundle: Bundle,
    { source, line, section }: Pick<TicketStep, 'source' | 'line' | 'section'>,
  ): TicketStep[] {
    const place = { source, line, section };
    if (bundle.sketches.length > 0) return this.sketched(bundle.sketches, place);
    if (bundle.problem) {
      const gap = `The manifest at ${placeOf(bundle)} cannot be read: ${bundle.problem.message}`;
      return [
        { type: 'told', ...place, text: 'Apply a manifest that could not be read.', intent: { verb: 'unknown' }, gap },
      ];
    }
    const objects = madeWhole(this.modelled(bundle.objects), this.report);
    const file = `manifests-${this.material.files.size + 1}.yaml`;
    if (objects.length === 0) return [];
    this.material.files.set(file, objects);
    const verb = objects.every(({ metadata }) => metadata.name) ? 'apply' : 'create';
    return [{ ...typedStep({ ...place, text: `oc ${verb} -f ${file}`, output: '', lead: '' }), objects }];
  }

  private sketched(
    sketches: readonly Sketch[],
    { source, line, section }: Pick<TicketStep, 'source' | 'line' | 'section'>,
  ): ToldStep[] {
    const type = sketches.find(({ noun }) => noun.kind.endsWith('Template'))?.fields.instanceType;
    this.report.assumed.push(
      `The manifest at ${placeOf({ source, line })} is shortened or has lost its layout, so only its main settings were read.`,
    );
    return sketches
      .filter(({ noun }) => !/Template$|^(?:Cluster|Secret|Namespace|HostedCluster)$/.test(noun.kind))
      .map(({ noun, name, fields }) => ({
        type: 'told',
        ...{ source, line, section },
        text: `Create the ${noun.kind}.`,
        file: 'its manifest',
        intent: { verb: 'create', noun, name, fields: { instanceType: type, ...fields }, exists: false, copy: false },
      }));
  }
}

export function bindFiles(gathered: Gathered, variables: Variables, report: ImportReport): Material {
  return new Binder(gathered, variables, report).bind();
}

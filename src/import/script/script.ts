import { MINUTE } from '../../engine/duration';
import type { Inventory } from '../inventory/inventory';
import type { History } from '../inventory/history';
import { isGroup } from '../inventory/resource';
import { isMachine } from '../noun';
import { placeOf, type ImportReport } from '../report';
import { withoutMarkup } from '../steps/prose';
import { changes, isLook, tablesIn, type TicketStep, type ToldStep, type Typed } from '../steps/step';
import { failedForAuthor } from '../steps/typed';
import type { Creator } from './creation';
import { findingNothing, type OperationBody, type Operation } from './operation';
import { ProseCommands } from './prose-commands';
import { TypedCommands } from './typed-commands';

/** Outputs that are no further apart show one moment. */
const ONE_MOMENT_MS = 2 * MINUTE;
const LONGEST_TODO = 300;

function firstLine({ text }: TicketStep): string {
  return (text.replace(/\s*\\\n\s*/g, ' ').split('\n')[0] ?? '').slice(0, LONGEST_TODO);
}

function todo(step: TicketStep, why: string): OperationBody {
  const text = step.type === 'told' ? withoutMarkup(firstLine(step)) : firstLine(step);
  return { type: 'todo', text, gap: `${why} (${placeOf(step)}).` };
}

function showsOnlyClue(step: TicketStep): boolean {
  const tables = tablesIn(step);
  return (
    tables.length > 0 &&
    tables.every(({ noun }) => /Budget$|HealthCheck$|Autoscaler$|^Deployment$|^Job$/.test(noun?.kind ?? ''))
  );
}

/** Turns the ticket's steps into what the trial does. */
class ScriptWriter {
  private readonly prose: ProseCommands;
  private readonly typed: TypedCommands;

  constructor(
    private readonly inventory: Inventory,
    private readonly history: History,
    private readonly creator: Creator,
    private readonly report: ImportReport,
  ) {
    this.prose = new ProseCommands(inventory, history, creator, report);
    this.typed = new TypedCommands(inventory, creator);
  }

  operations(): Operation[] {
    const operations = this.inventory.steps.flatMap((step, at) => {
      const clock: OperationBody[] =
        step.type === 'typed' && step.atMs !== undefined ? [{ type: 'clock', ms: step.atMs }] : [];
      return [...clock, ...(step.type === 'told' ? this.told(step, at) : this.command(step, at))].map(
        (body): Operation => ({
          ...body,
          step,
        }),
      );
    });
    for (const step of this.symptomSteps(
      operations.filter(({ type }) => type === 'look').map((operation) => operation.step),
    ))
      for (const operation of operations)
        if (operation.step === step && operation.type === 'look') operation.symptom = true;
    return operations;
  }

  /** The last moment that "Actual results" shows, or else the ticket's last before any workaround. */
  private symptomSteps(looks: readonly TicketStep[]): TicketStep[] {
    const { steps } = this.inventory;
    const firstChange = steps.findIndex(changes);
    const actual = looks.filter((step) => step.section === 'actual' && steps.indexOf(step) > firstChange);
    const shown = actual.length > 0 ? actual : looks.filter(({ section }) => section !== 'workaround');
    const final = shown.at(-1);
    if (!final) return [];
    const lastChange = steps.slice(0, steps.indexOf(final)).findLastIndex(changes);
    // A budget, a health check or a workload is shown as a clue to what the machines do.
    const last = steps.indexOf(
      shown.findLast((step) => steps.indexOf(step) > lastChange && !showsOnlyClue(step)) ?? final,
    );
    const moment: TicketStep[] = [];
    for (let at = last, step = steps[at]; step; step = steps[--at]) {
      const apartMs = (this.history.elapsedMs[last] ?? 0) - (this.history.elapsedMs[at] ?? 0);
      const { text } = step;
      const repeated =
        moment.some((other) => other.text === text) || (moment.length > 0 && step.type === 'typed' && step.watches);
      if (changes(step) || step.type === 'told' || step.role === 'wait' || apartMs > ONE_MOMENT_MS || repeated) break;
      if (looks.includes(step)) moment.push(step);
    }
    return moment;
  }

  private told(step: ToldStep, at: number): OperationBody[] {
    const { intent, file } = step;
    if (intent.verb === 'wait') return [{ type: 'wait', ms: intent.ms }];
    if (intent.verb === 'settle' || intent.verb === 'at-once') return [{ type: intent.verb }];
    const resource = this.inventory.subjectAt(at);
    const outcome =
      intent.verb === 'create' && file && this.isUndescribed(step, at)
        ? { missing: `what ${file} holds` }
        : this.prose.commandFor(intent, at);
    if (!outcome)
      return [
        step.gap
          ? { type: 'todo', text: step.text, gap: step.gap }
          : todo(step, `This step was not understood: "${withoutMarkup(firstLine(step))}"`),
      ];
    if ('missing' in outcome)
      return [
        todo(
          step,
          `The ticket does not say ${outcome.missing}${file && !outcome.missing.includes(file) ? `, which is in ${file}` : ''}`,
        ),
      ];
    if (!outcome.script) return [];
    if (intent.verb === 'until') return [{ type: 'run', script: outcome.script, waits: true }];
    if (intent.verb === 'create' && resource && isGroup(resource) && step.file !== 'its manifest')
      this.report.assumed.push(
        `${resource.noun.kind} ${resource.name} has no manifest, and was made from what the ticket says of it.`,
      );
    const grows =
      intent.verb === 'scale' ||
      intent.verb === 'create' ||
      (intent.verb === 'set' && resource?.noun.api !== 'machine');
    return [{ type: 'write', script: this.unblocking(outcome.script, at), grows }];
  }

  /** Neither the prose nor a table tells of what a file creates. */
  private isUndescribed({ listed, intent }: ToldStep, at: number): boolean {
    const resource = this.inventory.subjectAt(at);
    if (
      !resource ||
      listed ||
      ('fields' in intent && Object.entries(intent.fields).some(([key, value]) => value && key !== 'namespace'))
    )
      return false;
    const shown =
      this.history.rowsOf(resource).length + (isGroup(resource) ? this.history.machinesOf(resource).length : 0) > 0;
    const forAutoscaler =
      resource.noun.kind === 'ClusterAutoscaler' ||
      (['Deployment', 'Job'].includes(resource.noun.kind) &&
        this.inventory.groups.some((group) => this.creator.maxOf(group)));
    return !shown && !forAutoscaler;
  }

  /** `oc delete` waits until the object is gone. Its author, who looked meanwhile, did not. */
  private unblocking(script: string, at: number): string {
    const next = this.inventory.steps.slice(at + 1).find((step) => changes(step) || isLook(step));
    const blocks = /^(?:oc|kubectl)\b[^\n|;&]* delete [^\n;&<]*$/.test(script) && !script.includes('--wait');
    return blocks && (!next || isLook(next)) ? script.replace(' delete ', ' delete --wait=false ') : script;
  }

  private command(step: Typed, at: number): OperationBody[] {
    const { role, calls } = step;
    if (role === 'aside' || (isLook(step) && this.showsOnlyUnmodelled(step))) {
      if (step.text)
        this.report.skipped.push(
          `${/login|secret/.test(step.text) ? 'A command that handles credentials' : `\`${firstLine(step)}\`, which shows or does nothing that is modelled`} (${placeOf(step)}).`,
        );
      else this.report.skipped.push(`The output at ${placeOf(step)}, which gave only clues.`);
      return [];
    }
    if (role === 'foreign') return this.foreign(step);
    const file = calls.map(({ flags }) => flags.filename).find(Boolean);
    if (role === 'hidden')
      return [
        todo(
          step,
          file ? `The ticket does not show ${file}` : `The ticket does not show what \`${firstLine(step)}\` changed`,
        ),
      ];
    const script = this.typed.commandFor(step, at);
    if (isLook(step)) return [{ type: 'look', command: step, script, shown: step.shown, symptom: false }];
    if (role !== 'write')
      return [{ type: 'run', script: role === 'look' ? findingNothing(script) : script, waits: role === 'wait' }];
    const scaled = calls.find(({ verb }) => verb === 'scale');
    if (scaled) this.prose.noteSize(this.inventory.subjectAt(at), Number(scaled.flags.replicas));
    const gaveUp =
      /error when evicting/.test(step.output) && !/ drained$/m.test(step.output) && !script.includes('--timeout');
    const grows =
      !failedForAuthor(step) && calls.some(({ verb }) => /^(?:scale|create|apply|patch|replace)$/.test(verb));
    return [{ type: 'write', script: gaveUp ? `${script} --timeout=2m` : this.unblocking(script, at), grows }];
  }

  /** System pods, and the pods of a workload whose size is a guess. */
  private showsOnlyUnmodelled(step: Typed): boolean {
    const kind = tablesIn(step)[0]?.noun?.kind ?? step.calls[0]?.noun?.kind;
    if (!['Pod', 'Deployment', 'ReplicaSet', 'Job', 'DaemonSet'].includes(kind ?? ''))
      return tablesIn(step).some(({ noun }) => !noun);
    const names = [
      ...tablesIn(step).flatMap(({ rows }) => rows.map(({ name }) => name)),
      ...(step.calls[0]?.names ?? []),
    ];
    const owners = names.map(
      (name) => this.inventory.ownerOf(name, { kind: 'Pod' }) ?? this.inventory.named(name, { kind: 'Deployment' }),
    );
    return names.length > 0
      ? owners.every((owner) => !owner || this.creator.guessed.has(owner))
      : this.creator.guessed.size > 0;
  }

  /** What a cloud's own tool does to an instance, or a debug pod to a kubelet, has a command here. */
  private foreign(step: Typed): OperationBody[] {
    const { text } = step;
    const action = /\bec2 (stop|start|terminate)-instances|\b(?:vm|instances) (stop|start|deallocate|delete)\b/
      .exec(text)
      ?.slice(1)
      .join('');
    const machines = this.inventory.appearances.filter(({ noun, name, row }) => {
      const id = (row?.cells.PROVIDERID ?? row?.cells.INSTANCEID)?.split('/').at(-1);
      return isMachine(noun) && text.split(/[\s=,"']+/).some((word) => word === name || word === id);
    });
    const names = [...new Set(machines.map(({ name }) => name))].join(' ');
    if (action && names)
      return [
        {
          type: 'write',
          script: `sim instance ${action.replace('deallocate', 'stop').replace('delete', 'terminate')} ${names}`,
        },
      ];
    const node = /\bdebug\b.* (?:nodes?|no)\/(\S+) .*(?:systemctl stop kubelet|shutdown|poweroff)/.exec(text)?.[1];
    if (node)
      this.report.assumed.push(`The command at ${placeOf(step)} silences a Node, and stands as a stopped instance.`);
    return [
      node
        ? { type: 'write', script: `sim instance stop ${node}` }
        : todo(step, `\`${firstLine(step)}\` is not simulated. Add what it does to the cluster`),
    ];
  }
}

export function operationsOf(
  inventory: Inventory,
  history: History,
  creator: Creator,
  report: ImportReport,
): Operation[] {
  return new ScriptWriter(inventory, history, creator, report).operations();
}

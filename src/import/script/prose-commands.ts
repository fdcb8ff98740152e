import { DELETE_MACHINE_ANNOTATION } from '../../controllers/cluster-api/api/names';
import { CAPI_NAMESPACE, MAPI_DELETE_ANNOTATION } from '../../controllers/machine-api/api/names';
import { formatDuration } from '../../engine/duration';
import { count } from '../../engine/order';
import { commandLine, quoted } from '../../shell/typing';
import { actsOnMasters } from '../inventory/appearances';
import type { Inventory } from '../inventory/inventory';
import type { History } from '../inventory/history';
import { groupManifests, patchFor } from '../inventory/manifests';
import {
  apiOf,
  isGroup,
  isKubeadmPlane,
  machineNamespace,
  machinesCommand,
  titleOfResource,
  typeOf,
  type Resource,
} from '../inventory/resource';
import { kindOf, type Noun } from '../noun';
import type { ImportReport } from '../report';
import { isQuiet, sizeOf } from '../shown/states';
import type { Fields } from '../steps/fields';
import type { Choice, Intent } from '../steps/intent';
import { intentOf, type TicketStep } from '../steps/step';
import type { Creator, Outcome } from './creation';
import { masterCommand } from './master-commands';

type Of<V extends Intent['verb']> = Intent & { verb: V };

/** Turns prose steps into commands. */
export class ProseCommands {
  private readonly sizes = new Map<Resource, number>();
  private lastCondition: string | undefined;

  constructor(
    private readonly inventory: Inventory,
    private readonly history: History,
    private readonly creator: Creator,
    private readonly report: ImportReport,
  ) {}

  /** For the steps that say "by one", after a command has scaled the group. */
  noteSize(resource: Resource | undefined, replicas: number): void {
    if (resource) this.sizes.set(resource, replicas);
  }

  /** Undefined for a step that is not understood. */
  commandFor(intent: Intent, at: number): Outcome | undefined {
    if (intent.verb === 'autoscaler') return { script: commandLine('sim', 'autoscaler', ...intent.flags) };
    if (intent.verb === 'scale-from-zero')
      return {
        script: `hypershift install --scale-from-zero-provider ${this.inventory.setting.platform} --scale-from-zero-creds credentials`,
      };
    if (intent.verb === 'refuse') return this.creator.refusal(intent, at);
    const { inventory, history, report } = this;
    if (actsOnMasters(inventory.steps[at], inventory.appearances))
      return masterCommand(intent, at, { inventory, history, report });
    const resource = inventory.subjectAt(at);
    if (!resource) return undefined;
    if (intent.verb === 'create')
      return resource.origin === 'told' ? this.creator.create(resource, at) : { script: '' };
    if (intent.verb === 'scale') return this.scale(resource, intent, at);
    if (intent.verb === 'set') return this.set(resource, intent.fields, at);
    if (intent.verb === 'delete') return { script: this.oc(resource, at, intent.noun, 'delete') };
    if (intent.verb === 'until') return this.until(resource, intent, at);
    return 'choice' in intent && isGroup(resource) ? this.onMachines(resource, intent, at) : undefined;
  }

  /** A command on a resource, or on its mirror if the step names the other API. */
  private oc(resource: Resource, at: number, said: Noun | undefined, verb: string, ...rest: string[]): string {
    const mirror = said?.api === 'cluster' && resource.noun.api === 'machine';
    const namespace = mirror ? CAPI_NAMESPACE : resource.namespace;
    const hosted = ['Deployment', 'Job', 'PodDisruptionBudget'].includes(resource.noun.kind)
      ? this.creator.hostedFlags(at)
      : [];
    const scoped = namespace && resource.noun.kind !== 'ClusterAutoscaler' ? ['-n', namespace] : [];
    // Patches are written in Cluster API's v1beta1, which every release serves.
    const type =
      verb === 'patch' && resource.noun.api === 'cluster'
        ? `${kindOf(resource.noun)?.plural}.v1beta1.${kindOf(resource.noun)?.group}`
        : typeOf(mirror ? { ...resource.noun, api: 'cluster' } : resource.noun);
    return commandLine('oc', ...hosted, verb, type, resource.name, ...scoped, ...rest);
  }

  private sizeShownAfter(resource: Resource, at: number): number | undefined {
    const [row] = this.history
      .rowsOf(resource)
      .filter((seen) => seen.at > at && sizeOf(seen.row?.cells ?? {}) !== undefined);
    const machines = this.history.machinesOf(resource).filter((seen) => seen.at > at && seen.row);
    const [first] = machines;
    if (row || !first) return row && sizeOf(row.row?.cells ?? {});
    return count(machines, (seen) => seen.at === first.at && seen.row?.cells.PHASE !== 'Deleting');
  }

  private scale(resource: Resource, { to, by, direction, noun }: Of<'scale'>, at: number): Outcome {
    const now = this.sizes.get(resource) ?? Number(resource.fields.replicas ?? 1);
    const shown = this.sizeShownAfter(resource, at);
    const stepped = direction && Math.max(0, now + direction * (by ?? 1));
    const agreeing = shown !== undefined && (!direction || (shown - now) * direction > 0) ? shown : undefined;
    const replicas = to ?? (by === undefined ? agreeing : undefined) ?? stepped;
    if (replicas === undefined) return { missing: `to how many ${titleOfResource(resource)} is scaled` };
    if (to === undefined)
      this.report.assumed.push(`${titleOfResource(resource)} is scaled from ${now} to ${replicas}.`);
    this.sizes.set(resource, replicas);
    const said =
      resource.fields.authoritativeAPI === 'ClusterAPI' && !noun?.api
        ? { kind: 'MachineSet', api: 'cluster' as const }
        : noun;
    return { script: this.oc(resource, at, said, 'scale', '--replicas', String(replicas)) };
  }

  private set(resource: Resource, given: Fields, at: number): Outcome {
    const { setting } = this.inventory;
    const { instanceType, min, max } = given;
    if (min !== undefined && !max)
      return { missing: `the bounds within which ${titleOfResource(resource)} is autoscaled` };
    if (max && resource.noun.api === 'machine' && isGroup(resource))
      return { script: this.creator.machineAutoscaler(resource.name, resource, min, max) };
    const templated = instanceType !== undefined && resource.noun.api === 'cluster';
    const fields = { ...given, ...(max && { min: min || '1' }), ...(templated && { instanceType: undefined }) };
    const { patch, unknown } = patchFor(resource, fields, setting);
    if (unknown.length > 0 || (Object.keys(patch).length === 0 && !templated))
      return {
        missing: `where ${(unknown.length > 0 ? unknown : Object.keys(given)).join(', ')} goes in ${titleOfResource(resource)}`,
      };
    const patching = (change: object): string =>
      this.oc(resource, at, undefined, 'patch', '--type=merge', '-p', JSON.stringify(change));
    const commands = Object.keys(patch).length > 0 ? [patching(patch)] : [];
    if (!templated) return { script: commands.join('\n') };
    // A machine template cannot be changed, so the group is pointed at a new one.
    const name = `${resource.name}-${instanceType.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`;
    const pointed = { infrastructureRef: { name } };
    const template = groupManifests({ ...resource, name, fields: { instanceType } }, setting).manifests.slice(0, 1);
    return {
      script: [
        ...commands,
        this.creator.apply(name, template),
        patching({ spec: isKubeadmPlane(resource) ? { machineTemplate: pointed } : { template: { spec: pointed } } }),
      ].join('\n'),
    };
  }

  private until(resource: Resource, { condition = this.lastCondition, status }: Of<'until'>, at: number): Outcome {
    this.lastCondition = condition;
    if (!condition) return { missing: 'which condition is waited for' };
    return {
      script: this.oc(resource, at, undefined, 'wait', `--for=condition=${condition}=${status}`, '--timeout=60m'),
    };
  }

  /** The machines that the ticket shows before a step, and that are gone or unwell afterwards. */
  private shownAffected(group: Resource, at: number): string[] {
    const rows = this.history.machinesOf(group).filter(({ row }) => row);
    const lastAt = rows.at(-1)?.at ?? at;
    const isAffected = (name: string): boolean =>
      rows.some((seen) => seen.name === name && seen.at > at && seen.row && !isQuiet(seen.row)) ||
      !rows.some((seen) => seen.name === name && seen.at === lastAt);
    return lastAt > at
      ? [...new Set(rows.filter((seen) => seen.at < at).map(({ name }) => name))].filter(isAffected)
      : [];
  }

  /** The machines as shell words: the ticket's names, or a command that finds them. */
  private chosen(group: Resource, intent: Intent & { choice: Choice }, at: number): string {
    const { names, place, count: amount } = intent.choice;
    const known = this.history.machinesOf(group).map(({ name }) => name);
    const named = names.flatMap((name) =>
      name.length > 5 ? name : (known.find((whole) => whole.endsWith(`-${name}`)) ?? []),
    );
    if (named.length > 0) return named.join(' ');
    const marks = intent.verb === 'annotate' || intent.verb === 'label';
    const earlier = this.inventory.steps
      .slice(0, at)
      .map(intentOf)
      .findLast((other) => other && 'choice' in other);
    if (
      !place &&
      earlier &&
      'choice' in earlier &&
      /\b(?:it|its|them|that|those|same|annotated|marked|stopped)\b/i.test(this.inventory.steps[at]?.text ?? '')
    )
      return this.chosen(
        group,
        earlier,
        this.inventory.steps.findIndex((step: TicketStep) => intentOf(step) === earlier),
      );
    const affected = place || marks ? [] : this.shownAffected(group, at).slice(0, amount);
    if (affected.length === amount) return affected.join(' ');
    if (place === 'all' || place === 'failed')
      return `$(${machinesCommand(group, place === 'failed' ? ' | grep Failed' : '')})`;
    // A mark on the machine that would go anyway shows nothing.
    const newest = place === 'newest' || (!place && marks && group.fields.deletePolicy !== 'Newest');
    if (!place)
      this.report.assumed.push(
        `Line ${this.inventory.steps[at]?.line} does not say which machine it means. The ${newest ? 'newest' : 'oldest'} of ${group.name} was taken.`,
      );
    return `$(${machinesCommand(group)} | ${newest ? 'tail' : 'head'} -${amount})`;
  }

  private onMachines(group: Resource, intent: Intent & { choice: Choice }, at: number): Outcome {
    const machines = this.chosen(group, intent, at);
    const mirror = 'noun' in intent && intent.noun?.api === 'cluster' && group.noun.api === 'machine';
    const api = mirror ? 'cluster' : apiOf(group);
    const target = `${typeOf({ kind: 'Machine', api })} -n ${mirror ? CAPI_NAMESPACE : machineNamespace(group)} ${machines}`;
    const nodes = machines.startsWith('ip-')
      ? machines
      : `$(oc get ${target} --no-headers -o custom-columns=NODE:.status.nodeRef.name)`;
    const oc = commandLine('oc', ...this.creator.hostedFlags(at));
    switch (intent.verb) {
      case 'annotate':
      case 'label':
        return {
          script: `oc ${intent.verb} ${target} ${quoted(intent.pair ?? `${api === 'machine' ? MAPI_DELETE_ANNOTATION : DELETE_MACHINE_ANNOTATION}=true`)}`,
        };
      case 'delete-machine':
        return { script: `oc delete ${target}` };
      case 'not-ready':
        return {
          script: `sim node ${machines} not-ready${intent.forMs ? ` --for ${formatDuration(intent.forMs)}` : ''}`,
        };
      case 'delete-node':
        return { script: `${oc} delete node ${nodes}` };
      case 'cordon':
      case 'uncordon':
      case 'drain':
        return {
          script: `${oc} adm ${intent.verb} ${nodes}${intent.verb === 'drain' ? ' --ignore-daemonsets --delete-emptydir-data' : ''}`,
        };
      default:
        return { script: `sim instance ${intent.verb} ${machines}` };
    }
  }
}

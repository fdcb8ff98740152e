import { MachineAutoscalers } from '../../controllers/autoscaler/api/kinds';
import { MapiHealthChecks, terminationCheck } from '../../controllers/machine-api/api/health-check';
import { MapiMachineSets } from '../../controllers/machine-api/api/kinds';
import { CAPI_NAMESPACE, MAPI_NAMESPACE, TERMINATION_CHECK } from '../../controllers/machine-api/api/names';
import { sum } from '../../engine/order';
import { plural } from '../../engine/rule';
import { commandLine } from '../../shell/typing';
import { Profile } from '../../versions/profile';
import type { Inventory } from '../inventory/inventory';
import { defaultType, groupManifests, patchFor, sizeOfType } from '../inventory/manifests';
import { isGroup, isWorkload, titleOfResource, type Resource } from '../inventory/resource';
import type { Pasted } from '../objects';
import type { ImportReport } from '../report';
import type { Fields } from '../steps/fields';
import type { Intent } from '../steps/intent';
import { intentOf } from '../steps/step';

/** A command, or else what must be known to write it. */
export type Outcome = { script: string } | { missing: string };

/** Two such pods never share a Node. */
const SHARE_OF_NODE = 0.6;
const AUTOSCALER_FLAGS: Fields = {
  maxNodeProvisionTime: 'max-node-provision-time',
  maxNodesTotal: 'max-nodes-total',
  unneededTime: 'scale-down-unneeded-time',
  delayAfterAdd: 'scale-down-delay-after-add',
  delayAfterDelete: 'scale-down-delay-after-delete',
  delayAfterFailure: 'scale-down-delay-after-failure',
  utilizationThreshold: 'scale-down-utilization-threshold',
};

function flags(values: Fields): string[] {
  return Object.entries(values).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
}

/** Writes the commands that create what a ticket describes, and the files that those read. */
export class Creator {
  /** The workloads whose size is a guess, so that their pods cannot be compared. */
  readonly guessed = new Set<Resource>();

  constructor(
    private readonly inventory: Inventory,
    private readonly files: Map<string, Pasted[]>,
    private readonly report: ImportReport,
  ) {}

  /** The flags that send a command about Nodes or pods to the cluster that has them. */
  hostedFlags(at: number): string[] {
    const group = this.inventory.groupAt(at);
    const hosted =
      group?.noun.kind === 'NodePool'
        ? group.cluster
        : this.inventory.setting.cluster === 'hypershift'
          ? 'hosted'
          : undefined;
    return hosted ? ['--context', hosted] : [];
  }

  apply(name: string, manifests: Pasted[]): string {
    const file = this.files.has(`${name}.yaml`) ? `${name}-${this.files.size + 1}.yaml` : `${name}.yaml`;
    this.files.set(file, manifests);
    return commandLine('oc', 'apply', '-f', file);
  }

  create(resource: Resource, at: number): Outcome {
    if (isGroup(resource)) return this.group(resource);
    if (isWorkload(resource)) return this.workload(resource, at);
    const { kind } = resource.noun;
    if (kind === 'ClusterAutoscaler') return this.autoscaler(resource);
    if (kind === 'MachineAutoscaler') return this.bounds(resource, at);
    return kind === 'MachineHealthCheck' ? this.healthCheck(resource, at) : this.budget(resource, at);
  }

  group(resource: Resource): Outcome {
    const { min, max } = resource.fields;
    if (min !== undefined && !max)
      return { missing: `the bounds within which ${titleOfResource(resource)} is autoscaled` };
    const bounded = resource.noun.api === 'machine' && max !== undefined;
    const fields: Fields = {
      ...resource.fields,
      ...(bounded ? { min: undefined, max: undefined } : max && { min: min || '1' }),
    };
    // Before 4.20, the Machine API may make a new set's first machines before it learns that it is not in charge.
    const later =
      resource.fields.authoritativeAPI === 'ClusterAPI' && Number(fields.replicas) > 0 ? fields.replicas : undefined;
    const { manifests, unknown } = groupManifests(
      { ...resource, fields: { ...fields, ...(later && { replicas: '0' }) } },
      this.inventory.setting,
    );
    const foreign = unknown.filter((key) => !/^(?:version|maxUnhealthy|upgradeType|autoRepair)$/.test(key));
    if (foreign.length > 0) return { missing: `where ${foreign.join(', ')} goes in ${titleOfResource(resource)}` };
    const own = [
      this.apply(resource.name, manifests),
      ...(later
        ? [
            'sleep 1',
            commandLine('oc', 'scale', 'machineset.c', resource.name, '-n', CAPI_NAMESPACE, '--replicas', later),
          ]
        : []),
    ].join('\n');
    if (later)
      this.report.assumed.push(
        `${titleOfResource(resource)} is made empty and then scaled, so that Cluster API makes its machines on every release.`,
      );
    return { script: bounded ? `${own}\n${this.machineAutoscaler(resource.name, resource, min, max)}` : own };
  }

  /** The bounds of a Machine API set are another object's. */
  machineAutoscaler(name: string, set: Resource, min: string | undefined, max: string): string {
    const spec = {
      minReplicas: Number(min || Math.min(1, Number(set.fields.replicas ?? 1))),
      maxReplicas: Number(max),
      scaleTargetRef: { apiVersion: MapiMachineSets.apiVersion, kind: MapiMachineSets.kind, name: set.name },
    };
    const { apiVersion, kind } = MachineAutoscalers;
    return this.apply(name, [{ apiVersion, kind, metadata: { name, namespace: MAPI_NAMESPACE }, spec }]);
  }

  targetOf({ fields }: Resource, at: number): Resource | undefined {
    return this.inventory.named(fields.target, { kind: 'MachineSet' }) ?? this.inventory.groupAt(at);
  }

  /** The most machines that the ticket lets an autoscaler give a group. */
  maxOf(group: Resource): number | undefined {
    const { resources, steps } = this.inventory;
    const bounds = resources.find(
      (one) => one.noun.kind === 'MachineAutoscaler' && this.targetOf(one, one.at ?? 0) === group,
    );
    const set = steps.flatMap((step, at) => {
      const intent = intentOf(step);
      const typed = /(?:"max"\s*:\s*|max-size"?[=:]\s*)["']?(\d+)/.exec(step.text)?.[1];
      return this.inventory.subjectAt(at) === group ? ((intent?.verb === 'set' ? intent.fields.max : typed) ?? []) : [];
    });
    const max = set.at(-1) ?? bounds?.fields.max ?? group.fields.max;
    return max ? Number(max) : undefined;
  }

  autoscaler(resource: Resource): Outcome {
    const { setting } = this.inventory;
    const { min, max, replicas, ...fields } = resource.fields;
    if (setting.cluster === 'hypershift') return { script: '' };
    if (setting.cluster === 'cluster-api') {
      const given = Object.entries(fields).flatMap(([key, value]) =>
        AUTOSCALER_FLAGS[key] && value ? `--${AUTOSCALER_FLAGS[key]}=${value}` : [],
      );
      return { script: commandLine('sim', 'autoscaler', ...given) };
    }
    const { patch, unknown } = patchFor(resource, fields, setting);
    if (unknown.length > 0) return { missing: `where ${unknown.join(', ')} goes in the ClusterAutoscaler` };
    const patched =
      Object.keys(patch).length > 0
        ? `\n${commandLine('oc', 'patch', 'clusterautoscaler', 'default', '--type=merge', '-p', JSON.stringify(patch))}`
        : '';
    return { script: `sim new autoscaler default | oc apply -f -${patched}` };
  }

  /** Without a type, it is that of the group whose machines are shown not to run. */
  refusal({ reason, type }: Intent & { verb: 'refuse' }, at: number): Outcome {
    const { appearances, setting } = this.inventory;
    const waiting = appearances.findLast(({ row }) => /^(?:Provisioning|Failed|Pending)$/.test(row?.cells.PHASE ?? ''));
    const group = (waiting && this.inventory.ownerOf(waiting.name, waiting.noun)) ?? this.inventory.groupAt(at);
    const refused =
      type ??
      (group && (group.fields.instanceType ?? (group.origin === 'given' ? undefined : defaultType(group, setting))));
    return refused
      ? { script: commandLine('sim', 'fail', 'launch', '--instance-type', refused, '--reason', reason) }
      : { missing: 'which instance type the cloud refuses' };
  }

  private bounds(resource: Resource, at: number): Outcome {
    const { min, max } = resource.fields;
    const target = this.targetOf(resource, at);
    if (!target || !max) return { missing: `the ${target ? 'bounds' : 'target'} of ${titleOfResource(resource)}` };
    if (target.noun.api === 'machine') return { script: this.machineAutoscaler(resource.name, target, min, max) };
    return {
      script: `${commandLine('sim', 'new', 'autoscaler', resource.name, ...flags({ target: target.name, min, max }))} | oc apply -f -`,
    };
  }

  private healthCheck(resource: Resource, at: number): Outcome {
    if (resource.name === TERMINATION_CHECK) {
      const { apiVersion, kind } = MapiHealthChecks;
      const check = JSON.stringify({ apiVersion, kind, ...terminationCheck(new Profile({})) });
      return { script: this.inventory.setting.bare ? `${commandLine('echo', check)} | oc apply -f -` : '' };
    }
    const { maxUnhealthy, timeout, nodeStartupTimeout, expected } = resource.fields;
    const group = this.targetOf(resource, at);
    const forAll =
      Number(expected) > Number(group?.fields.replicas) && this.inventory.groups.length > 1 && !resource.fields.target;
    if (!timeout)
      this.report.assumed.push(`${titleOfResource(resource)} is taken to allow a Node 5 minutes of not being ready.`);
    const values = {
      target: forAll ? undefined : group?.name,
      'max-unhealthy': maxUnhealthy,
      timeout,
      'startup-timeout': nodeStartupTimeout,
    };
    return { script: `${commandLine('sim', 'new', 'healthcheck', resource.name, ...flags(values))} | oc apply -f -` };
  }

  private budget(resource: Resource, at: number): Outcome {
    const { minAvailable, maxUnavailable } = resource.fields;
    if (!minAvailable && !maxUnavailable) return { missing: `what ${titleOfResource(resource)} allows` };
    const guarded =
      this.inventory.named(resource.fields.target, { kind: 'Deployment' }) ??
      this.inventory.resources.findLast(isWorkload);
    const place = [...this.hostedFlags(at), ...flags({ namespace: resource.namespace ?? guarded?.namespace })];
    const values = flags({ target: guarded?.name, 'min-available': minAvailable, 'max-unavailable': maxUnavailable });
    return {
      script: `${commandLine('sim', 'new', 'budget', resource.name, ...values, ...place)} | ${commandLine('oc', ...place, 'apply', '-f', '-')}`,
    };
  }

  /** With no size given, it has pods enough to take every autoscaled group to its maximum, and else one for each Node. */
  private workload(resource: Resource, at: number): Outcome {
    const { groups, setting } = this.inventory;
    const cpuOf = (group: Resource): number =>
      sizeOfType(setting, group.fields.instanceType ?? defaultType(group, setting)).cpu;
    const scaled = groups.filter((group) => this.maxOf(group) !== undefined);
    const { replicas, cpu, memory } = resource.fields;
    const share = scaled.length > 0 ? Math.min(...scaled.map(cpuOf)) * SHARE_OF_NODE : undefined;
    const cores = cpu ? Number.parseFloat(cpu) / (cpu.endsWith('m') ? 1000 : 1) : memory ? undefined : share;
    const nodesOf = (group: Resource): number => this.maxOf(group) ?? Number(group.fields.replicas ?? 1);
    const pods =
      replicas ??
      String(
        Math.max(
          1,
          sum(groups, (group) => nodesOf(group) * (share ? Math.floor(cpuOf(group) / (cores || share)) : 1)),
        ),
      );
    const requests = { cpu: cpu ?? (cores ? `${Math.round(cores * 1000)}m` : undefined), memory };
    if (!replicas || (share && !cpu && !memory)) {
      this.guessed.add(resource);
      const why = share ? `, each of ${requests.cpu ?? memory}, to need every machine that the autoscaler may add` : '';
      this.report.assumed.push(
        `${titleOfResource(resource)} has no stated size, and was given ${plural(Number(pods), 'pod')}${why}.`,
      );
    }
    const place = [...this.hostedFlags(at), ...flags({ namespace: resource.namespace })];
    const made = commandLine(
      'sim',
      'new',
      resource.noun.kind === 'Job' ? 'job' : 'workload',
      resource.name,
      ...flags({ replicas: pods, ...requests }),
    );
    return { script: `${made} | ${commandLine('oc', ...place, 'apply', '-f', '-')}` };
  }
}

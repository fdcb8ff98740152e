import { isA } from '../../../api/kind';
import { DaemonSets, Deployments, StatefulSets } from '../../../api/kinds/workloads';
import { fail } from '../../failure';
import type { Arguments, Flags } from '../../flags';
import type { Invocation } from '../../invocation';
import { FILE_FLAGS } from '../files';
import { WORKLOADS } from '../log-sources';
import { OUTPUT_FLAGS } from '../output';
import { fetchTargets, lookUp, readQueries, SELECTOR_FLAGS, type Query, type Target } from '../targets';
import { WRITE_FLAGS, Writer } from '../writer';

const { selector } = SELECTOR_FLAGS;
const { 'field-manager': fieldManager } = WRITE_FLAGS;

export const ROLLOUT_USAGE = 'TYPE [NAME…] | TYPE/NAME… | -f FILE';
export const ROLLOUT_FLAGS: Flags = { ...FILE_FLAGS, selector };
export const ROLLOUT_WRITE_FLAGS: Flags = { ...ROLLOUT_FLAGS, ...OUTPUT_FLAGS, 'field-manager': fieldManager };
export const ROLLING_KINDS: readonly string[] = [Deployments.id, DaemonSets.id, StatefulSets.id];

/** Where the Deployments of the simulated controllers stand in a real cluster. */
const HOMES: Record<string, readonly string[]> = {
  'machine-api-controllers': ['openshift-machine-api'],
  'cluster-autoscaler-operator': ['openshift-machine-api'],
  'capi-controller-manager': ['capi-system', 'openshift-cluster-api'],
  'capi-kubeadm-control-plane-controller-manager': ['capi-kubeadm-control-plane-system'],
  'capa-controller-manager': ['capa-system', 'openshift-cluster-api'],
  'capz-controller-manager': ['capz-system', 'openshift-cluster-api'],
  'capg-controller-manager': ['capg-system', 'openshift-cluster-api'],
  'cluster-capi-operator': ['openshift-cluster-api'],
  operator: ['hypershift'],
};

function controllersOf({ world }: Invocation, { kind, name = '', namespace = '', server }: Query): string[] {
  const isHome = Object.hasOwn(HOMES, name) && HOMES[name]?.includes(namespace) && server === world.api.servers[0];
  const names = isHome && kind.id === Deployments.id ? Object.values(WORKLOADS[name] ?? {}).flat() : [];
  return names.filter((controller) => world.runners.has(controller));
}

export interface Visitor {
  workload(target: Target): Promise<void> | void;
  /** For the real Deployment of simulated controllers, which is no object here. */
  controllers?(name: string, controllers: string[]): void;
}

/** Visits what a `rollout` command names. One that fails is reported, and the rest go on. */
export async function visitWorkloads(call: Invocation, args: Arguments, visitor: Visitor): Promise<void> {
  if (args.positionals.length === 0 && !args.has('filename')) fail('required resource not specified');
  let visited = 0;
  for (const query of await readQueries(call, args, { lists: true })) {
    const controllers = lookUp(call, args, query).length > 0 ? [] : controllersOf(call, query);
    if (controllers.length > 0) {
      if (!visitor.controllers || args.has('output') || args.has('revision'))
        fail(`the Deployment "${query.name}" is no object here. It takes only a plain rollout restart or status.`);
      visitor.controllers(query.name ?? '', controllers);
      visited++;
      continue;
    }
    for (const target of call.attempt(() => fetchTargets(call, args, query)) ?? []) {
      visited++;
      const { kind, object } = target;
      try {
        if (!kind.builtIn)
          fail(
            `no kind "${kind.kind}" is registered for version "${object.apiVersion}" in scheme "pkg/scheme/scheme.go:28"`,
          );
        await visitor.workload(target);
      } catch (error) {
        call.report(error);
        if (call.script.deadline?.passed) return;
      }
    }
  }
  if (visited === 0 && call.exitCode === 0) call.warn(`No resources found in ${call.place(args).namespace} namespace.`);
}

export function refuseWorkload({ kind, object }: Target, problem: string): never {
  return fail(`${kind.id} "${object.metadata.name}" ${problem}`);
}

export function setPaused(call: Invocation, args: Arguments, paused: boolean): Promise<void> {
  const writer = new Writer(call, args);
  return visitWorkloads(call, args, {
    workload(target): void {
      if (!isA(Deployments, target.object))
        refuseWorkload(target, `${paused ? 'pausing' : 'resuming'} is not supported`);
      if (!!target.object.spec.paused === paused)
        refuseWorkload(target, paused ? 'is already paused' : 'is not paused');
      const patch = { spec: { paused: paused || null } };
      const result = writer.send(target, (endpoint) => endpoint.patch(target.object, 'merge', patch));
      writer.done(target, result, paused ? 'paused' : 'resumed');
    },
  });
}

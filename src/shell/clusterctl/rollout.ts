import { notFound } from '../../api/errors';
import type { Kind } from '../../api/kind';
import { mergePatch } from '../../api/merge-patch';
import { annotationOf, type KubeObject } from '../../api/object';
import { CapiMachineSets, MachineDeployments, servesV1beta2 } from '../../controllers/cluster-api/api/kinds';
import { PAUSED_ANNOTATION, REVISION_ANNOTATION, TEMPLATE_HASH_LABEL } from '../../controllers/cluster-api/api/names';
import type { MachineSet } from '../../controllers/cluster-api/api/types';
import { KubeadmControlPlanes } from '../../controllers/kubeadm-control-plane/api/kinds';
import type { Verb } from '../command';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { managementOf, refuse } from './management';

// Cluster API v1.12.11, cmd/clusterctl/client/alpha. None of these prints anything when it succeeds.

type Rolling = KubeObject & { spec: { paused?: boolean; rollout?: { after?: string } } };

interface Target {
  kind: Kind<Rolling>;
  object: Rolling;
  /** As it was typed. */
  title: string;
}

const USAGE = 'machinedeployment/NAME|kubeadmcontrolplane/NAME…';
const KINDS: Kind<Rolling>[] = [MachineDeployments, KubeadmControlPlanes];

function targetsOf(call: Invocation, args: Arguments, kinds: readonly Kind<Rolling>[]): Target[] {
  const { view, namespace } = managementOf(call, args);
  const names = kinds.map(({ kind }) => kind.toLowerCase());
  call.purpose = 'write';
  if (args.positionals.length === 0) refuse('required resource not specified');
  return args.positionals.map((title) => {
    const [, type = '', name = ''] =
      /^([^/]+)\/([^/]+)$/.exec(title.toLowerCase()) ??
      refuse('arguments must be in resource/name format (e.g. machinedeployment/md-1)');
    const kind =
      kinds[names.indexOf(type)] ?? refuse(`invalid resource type "${type}", valid values are [${names.join(' ')}]`);
    const object =
      view.get(kind, namespace, name) ?? refuse(`failed to fetch ${title}: ${notFound(kind, name).message}`);
    return { kind, object, title };
  });
}

/** A deployment has a field for it, and a control plane only the annotation. */
function isPaused({ kind, object }: Target): boolean {
  return kind.id === MachineDeployments.id
    ? !!object.spec.paused
    : annotationOf(object, PAUSED_ANNOTATION) !== undefined;
}

function pauseVerb(name: string, paused: boolean, summary: string): Verb {
  return {
    name: `alpha rollout ${name}`,
    usage: USAGE,
    summary,
    run(call, args): void {
      for (const target of targetsOf(call, args, KINDS)) {
        const { kind, object, title } = target;
        if (isPaused(target) === paused)
          refuse(`${kind.kind} is ${paused ? 'already' : 'not currently'} paused: ${title}`);
        const metadata = { annotations: { [PAUSED_ANNOTATION]: paused ? 'true' : null } };
        call.client().patch(kind, object, kind.id === MachineDeployments.id ? { spec: { paused } } : { metadata });
      }
    },
  };
}

const restart: Verb = {
  name: 'alpha rollout restart',
  usage: USAGE,
  summary: 'Replace every Machine that exists now.',
  run(call, args): void {
    const { clock } = call.world.engine;
    const field = servesV1beta2(managementOf(call, args).profile) ? 'spec.rollout.after' : 'spec.rolloutAfter';
    for (const target of targetsOf(call, args, KINDS)) {
      const { kind, object, title } = target;
      const remedy =
        kind.id === MachineDeployments.id ? 'run rollout resume' : `remove annotation '${PAUSED_ANNOTATION}'`;
      const after = object.spec.rollout?.after;
      if (isPaused(target)) refuse(`can't restart paused ${kind.kind} (${remedy} first): ${title}`);
      if (after && clock.msOf(after) > clock.nowMs)
        refuse(`can't update ${kind.kind} (remove '${field}' first): ${title}`);
      call.client().patch(kind, object, { spec: { rollout: { after: clock.timestamp() } } });
    }
  },
};

function revisionOf(set: MachineSet): number {
  return Number(annotationOf(set, REVISION_ANNOTATION) ?? 0);
}

/** v1.10.0, rollout_rollbacker.go. */
const undo: Verb = {
  name: 'alpha rollout undo',
  usage: 'machinedeployment/NAME…',
  summary: 'Give a deployment the template of an earlier revision. Only until Cluster API 1.10.',
  flags: { 'to-revision': { type: 'integer', help: 'The revision; the one before the last by default.' } },
  run(call, args): void {
    const { view, profile } = managementOf(call, args);
    const wanted = args.integer('to-revision') ?? 0;
    if (servesV1beta2(profile)) {
      call.world.engine.trace.noticeLacking('clusterctl alpha rollout undo was removed in Cluster API 1.11.');
      refuse('unknown command "undo" for "clusterctl alpha rollout"');
    }
    if (wanted < 0) refuse(`revision number cannot be negative: ${wanted}`);
    for (const { object, title } of targetsOf(call, args, KINDS.slice(0, 1))) {
      const deployment = view.require(MachineDeployments, object);
      if (deployment.spec.paused)
        refuse(`can't rollback a paused MachineDeployment: please run 'clusterctl rollout resume ${title}' first`);
      const sets = view.ownedBy(CapiMachineSets, deployment).toSorted((a, b) => revisionOf(b) - revisionOf(a));
      const set = wanted
        ? (sets.find((one) => revisionOf(one) === wanted) ??
          refuse(`unable to find specified MachineDeployment revision: ${wanted}`))
        : (sets[1] ?? refuse('no rollout history found for MachineDeployment'));
      const template = mergePatch(set.spec.template, { metadata: { labels: { [TEMPLATE_HASH_LABEL]: null } } });
      call.client().update(MachineDeployments, { ...deployment, spec: { ...deployment.spec, template } });
    }
  },
};

export const rolloutVerbs: readonly Verb[] = [
  restart,
  pauseVerb('pause', true, 'Stop a rollout where it is.'),
  pauseVerb('resume', false, 'Let a paused rollout go on.'),
  undo,
];

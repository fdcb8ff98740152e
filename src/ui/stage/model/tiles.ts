import { byProviderId, INSTANCE_TYPE_LABEL, Nodes, type Node } from '../../../api/kinds/node';
import { isDaemonPod, type Pod } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, groupOf, isDeleting, labelOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { typeOf } from './instance-type';
import { deleteFlag, machineChips } from './machine-marks';
import { isMapi, stageKey, type AnyMachine } from './objects';
import { podDots } from './pods';
import type { Sight } from './sight';
import { standingOf, stillPausedChips, twinOf } from './twins';
import type { Tile } from './types';

const NODE_CONFIG = 'machineconfiguration.openshift.io/currentConfig';

/** A Machine, with its Node and its tile. */
export interface Member {
  machine: AnyMachine;
  node?: Node;
  server: string;
  tile: Tile;
}

/** By its provider ID, so that a mirror with no status still finds it. */
function nodeOf({ snapshot, api }: Sight, machine: AnyMachine): Node | undefined {
  const view = snapshot.view(api.nodeServerOf(machine.metadata.namespace));
  const name = machine.status?.nodeRef?.name;
  if (name) return view.get(Nodes, undefined, name);
  return view.lookup<Node>(Nodes, byProviderId, machine.spec?.providerID ?? '')[0];
}

function shortName(name: string, owner: string | undefined): string {
  if (owner && name.startsWith(`${owner}-`)) return name.slice(owner.length + 1);
  const words = name.split('-');
  return words.slice((words.at(-1) ?? '').length < 4 ? -2 : -1).join('-');
}

function hueOf({ history }: Sight, machine: AnyMachine, node: Node | undefined): number | undefined {
  const { of, among } = history.machines.get(machine.metadata.uid)?.revision ?? {};
  if (!of || !among) return undefined;
  return among.hueOf(of.config ? { ...of, config: annotationOf(node, NODE_CONFIG) ?? of.config } : of);
}

export function memberFor(
  sight: Sight,
  machine: AnyMachine,
  podsOn: (node: string) => Pod[],
  podLimit: number,
): Member {
  const { uid, name, namespace } = machine.metadata;
  const server = sight.api.nodeServerOf(namespace);
  const node = nodeOf(sight, machine);
  const standing = standingOf(sight, machine);
  // Twins share one Node, whose pods and troubles are drawn once.
  const mirror = twinOf(sight, machine) && (standing === 'paused' || (standing === 'migrating' && !isMapi(machine)));
  const shown = mirror ? undefined : node;
  const pods = shown ? podsOn(shown.metadata.name) : [];
  const movable = count(pods, (pod): boolean => !isDaemonPod(pod));
  const tile: Tile = {
    uid,
    key: stageKey(machine),
    name,
    shortName: shortName(name, controllerOf(machine)?.name),
    api: groupOf(machine.apiVersion),
    phase: machine.status?.phase ?? '',
    hue: hueOf(sight, machine, node),
    instanceType: typeOf(sight, machine) ?? labelOf(node, INSTANCE_TYPE_LABEL),
    order: sight.history.machines.get(uid)?.born ?? 0,
    deleting: isDeleting(machine),
    standing,
    flag: deleteFlag(sight, machine),
    chips: [...stillPausedChips(standing, machine), ...machineChips(sight, machine, { node: shown, server, movable })],
    pods: podDots(sight, server, pods, podLimit),
    podCount: pods.length,
  };
  return { machine, node, server, tile };
}

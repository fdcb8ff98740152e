import type { Key } from '../../../api/key';
import { byProviderId, INSTANCE_TYPE_LABEL, Nodes, readiness, type Node } from '../../../api/kinds/node';
import { isDaemonPod, type Pod } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, groupOf, isDeleting, labelOf } from '../../../api/object';
import type { View } from '../../../api/view';
import { count } from '../../../engine/order';
import type { MachineLife } from './history';
import { typeOf } from './instance-type';
import { deleteFlag, machineChips } from './machine-marks';
import { isMapi, ownerUid, type AnyMachine } from './objects';
import { podDots } from './pods';
import type { Sight } from './sight';
import { standingOf, stillPausedChips, twinOf } from './twins';
import type { Tile } from './types';

const NODE_CONFIG = 'machineconfiguration.openshift.io/currentConfig';

/** A Machine, with its Node and its tile. */
export interface Member {
  machine: AnyMachine;
  setUid?: string;
  nodeKey?: Key;
  nodeReady: boolean;
  tile: Tile;
}

/** What the members of one moment share. */
export interface Company {
  /** By server, and then by the Node's name. */
  pods: ReadonlyMap<string, ReadonlyMap<string, Pod[]>>;
  podLimit: number;
  /** The uids of the sets that delete by age. */
  ageing: ReadonlySet<string>;
}

/** By its provider ID, so that a mirror with no status still finds it. */
function nodeOf(view: View, machine: AnyMachine): Node | undefined {
  const name = machine.status?.nodeRef?.name;
  if (name) return view.get(Nodes, undefined, name);
  return view.lookup<Node>(Nodes, byProviderId, machine.spec?.providerID ?? '')[0];
}

function shortName(name: string, owner: string | undefined): string {
  if (owner && name.startsWith(`${owner}-`)) return name.slice(owner.length + 1);
  const words = name.split('-');
  return words.slice((words.at(-1) ?? '').length < 4 ? -2 : -1).join('-');
}

function hueOf({ revision }: MachineLife, node: Node | undefined): number | undefined {
  const { of, among } = revision ?? {};
  if (!of || !among) return undefined;
  return among.hueOf(of.config ? { ...of, config: annotationOf(node, NODE_CONFIG) ?? of.config } : of);
}

/** The member that each version of a Machine last gave, and all else that it was made from. */
const known = new WeakMap<AnyMachine, { member: Member; inputs: unknown[] }>();

/** It is the same object for as long as nothing that it shows has changed. */
export function memberFor(sight: Sight, machine: AnyMachine, { pods: podsOf, podLimit, ageing }: Company): Member {
  const { api, badges, history, snapshot } = sight;
  const { uid, name, namespace } = machine.metadata;
  const life = history.machines.get(uid) as MachineLife;
  const { key, instance } = life;
  const server = api.nodeServerOf(namespace);
  const node = nodeOf(snapshot.view(server), machine);
  const nodeKey = node && history.nodeKeys.get(node.metadata.uid);
  const standing = standingOf(sight, machine);
  // Twins share one Node, whose pods and troubles are drawn once.
  const mirror = twinOf(sight, machine) && (standing === 'paused' || (standing === 'migrating' && !isMapi(machine)));
  const shown = mirror ? undefined : node;
  const pods = (shown && podsOf.get(server)?.get(shown.metadata.name)) ?? [];
  const movable = isDeleting(machine) ? count(pods, (pod): boolean => !isDaemonPod(pod)) : 0;
  const [setUid, hue, type] = [ownerUid(machine, 'MachineSet'), hueOf(life, node), typeOf(sight, machine)];
  const ages = ageing.has(setUid ?? '');
  const inputs = [node, shown, standing, hue, type, ages, movable, pods.length, podLimit] as unknown[];
  inputs.push(badges.versionOf(key), badges.versionOf(nodeKey), badges.versionOf(instance));
  if (podLimit > 0) inputs.push(...pods);
  const before = known.get(machine);
  if (before && inputs.every((input, index): boolean => input === before.inputs[index])) return before.member;

  const instanceSubject = machine.spec?.providerID && instance;
  const surroundings = { key, node: shown, nodeKey: shown && nodeKey, instanceSubject, movable };
  const tile: Tile = {
    uid,
    key,
    name,
    shortName: shortName(name, controllerOf(machine)?.name),
    api: groupOf(machine.apiVersion),
    phase: machine.status?.phase ?? '',
    hue,
    instanceType: type ?? labelOf(node, INSTANCE_TYPE_LABEL),
    order: life.born,
    bornMs: ages ? api.engine.clock.msOf(machine.metadata.creationTimestamp) : undefined,
    deleting: isDeleting(machine),
    standing,
    flag: deleteFlag(sight, machine),
    chips: [...stillPausedChips(standing, machine), ...machineChips(sight, machine, surroundings)],
    pods: podDots(sight, server, pods, podLimit),
    podCount: pods.length,
  };
  const member = { machine, setUid, nodeKey, nodeReady: readiness(node) === 'True', tile };
  known.set(machine, { member, inputs });
  return member;
}

import type { Key } from '../../../api/key';
import { INSTANCE_TYPE_LABEL, readiness, type Node } from '../../../api/kinds/node';
import { isResidentPod, type Pod } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, labelOf, type KubeObject } from '../../../api/object';
import { memoized } from '../../../engine/memo';
import { count } from '../../../engine/order';
import type { Machine } from '../../../model/machine';
import type { Frame } from './frame';
import type { History, MachineLife } from './history';
import { deleteFlag, machineChips, stillPausedChips } from './machine-marks';
import { podDots } from './pods';
import type { Tile } from './types';

/** A Machine, with its Node and its tile. */
export interface Member {
  machine: Machine;
  setUid?: string;
  nodeKey?: Key;
  nodeReady: boolean;
  tile: Tile;
}

/** What the tiles of one frame share. */
export interface TileContext {
  /** By server, and then by the Node's name. */
  pods: ReadonlyMap<string, ReadonlyMap<string, Pod[]>>;
  podLimit: number;
  /** The uids of the sets that delete by age. */
  ageing: ReadonlySet<string>;
}

function shortName(name: string, owner: string | undefined): string {
  if (owner && name.startsWith(`${owner}-`)) return name.slice(owner.length + 1);
  const words = name.split('-');
  return words.slice((words.at(-1) ?? '').length < 4 ? -2 : -1).join('-');
}

function hueOf({ revision }: MachineLife, node: Node | undefined): number | undefined {
  const { of, among } = revision ?? {};
  if (!of || !among) return undefined;
  return among.hueOf(
    of.configAnnotation ? { ...of, config: annotationOf(node, of.configAnnotation) ?? of.config } : of,
  );
}

/** For one run: the member that each version of a Machine last gave, and all else that it was made from. */
const knownIn = memoized<History, WeakMap<KubeObject, { member: Member; inputs: unknown[] }>>(() => new WeakMap());

/** It is the same object for as long as nothing that it shows has changed. */
export function memberFor(frame: Frame, machine: Machine, { pods: podsOf, podLimit, ageing }: TileContext): Member {
  const { model, badges, history } = frame;
  const { object, uid, name, deleting, node, nodeServer: server } = machine;
  const life = history.machines.get(uid) as MachineLife;
  const { key, instance } = life;
  const nodeKey = node && history.nodeKeys.get(node.metadata.uid);
  const authority = model.authorityOf(machine);
  // The halves of a pair share one Node, whose pods and troubles are drawn once.
  const follows =
    authority === 'migrating' ? !model.mirroringOf(object)?.recordsAuthority(object) : authority === 'paused';
  const shown = follows && model.mirrorOf(machine) ? undefined : node;
  const pods = (shown && podsOf.get(server)?.get(shown.metadata.name)) ?? [];
  const movable = deleting ? count(pods, (pod) => !isResidentPod(pod)) : 0;
  const [setUid, hue, type] = [model.ownerUidOf(object), hueOf(life, node), machine.instanceType];
  const ages = ageing.has(setUid ?? '');
  const inputs = [node, shown, authority, hue, type, ages, movable, pods.length, podLimit] as unknown[];
  inputs.push(badges.versionOf(key), badges.versionOf(nodeKey), badges.versionOf(instance));
  if (podLimit > 0) inputs.push(...pods);
  const known = knownIn(history);
  const before = known.get(object);
  if (before && inputs.every((input, index) => input === before.inputs[index])) return before.member;

  const instanceSubject = machine.providerId && instance;
  const surroundings = { key, node: shown, nodeKey: shown && nodeKey, instanceSubject, movable };
  const tile: Tile = {
    uid,
    key,
    name,
    shortName: shortName(name, controllerOf(object)?.name),
    api: machine.kind.group,
    phase: machine.phase,
    hue,
    instanceType: type ?? labelOf(node, INSTANCE_TYPE_LABEL),
    order: life.born,
    bornMs: ages ? model.api.engine.clock.msOf(object.metadata.creationTimestamp) : undefined,
    deleting,
    authority,
    flag: deleteFlag(frame, machine),
    chips: [...stillPausedChips(authority, machine), ...machineChips(frame, machine, surroundings)],
    pods: podDots(frame, server, pods, podLimit),
    podCount: pods.length,
  };
  const member = { machine, setUid, nodeKey, nodeReady: readiness(node) === 'True', tile };
  known.set(object, { member, inputs });
  return member;
}

import { MAIN_SERVER, type Key } from '../../../api/key';
import { INSTANCE_TYPE_LABEL, readiness, type Node } from '../../../api/kinds/node';
import { isResidentPod } from '../../../api/kinds/workloads';
import { annotationOf, controllerOf, labelOf } from '../../../api/object';
import { count } from '../../../engine/order';
import { required } from '../../../engine/required';
import type { Machine } from '../../../model/machine';
import type { Frame } from './frame';
import type { MachineLife } from './history';
import { deleteFlag, machineChips, stillPausedChips } from './machine-marks';
import { podDots, podsOn } from './pods';
import type { Tile } from './types';

/** A Machine, with its Node and its tile. */
export interface Member {
  machine: Machine;
  setUid?: string;
  nodeKey?: Key;
  available: boolean;
  tile: Tile;
}

/** What the tiles of one frame share. */
export interface TileContext {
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

export function memberFor(frame: Frame, life: MachineLife, { podLimit, ageing }: TileContext): Member {
  const { model, past, history } = frame;
  const { key, kind, namespace, name } = life;
  const machine = required(model.machine(kind, past.table(MAIN_SERVER, kind).get(namespace, name)));
  const { object, uid, deleting, node, nodeServer: server, providerId } = machine;
  const nodeKey = node && history.nodeKeys.get(node.metadata.uid);
  const authority = model.authorityOf(machine);
  // The halves of a pair share one Node, whose pods and troubles are drawn once.
  const follows =
    authority === 'migrating' ? !model.mirroringOf(object)?.recordsAuthority(object) : authority === 'paused';
  const shown = follows && model.mirrorOf(machine) ? undefined : node;
  const pods = shown ? podsOn(frame, server, shown.metadata.name) : [];
  const movable = deleting ? count(pods, (pod) => !isResidentPod(pod)) : 0;
  const setUid = model.ownerUidOf(object);
  const instanceSubject = providerId && `instance/${providerId}`;
  const surroundings = { key, node: shown, nodeKey: shown && nodeKey, instanceSubject, movable };
  const tile: Tile = {
    uid,
    key,
    name,
    shortName: shortName(name, controllerOf(object)?.name),
    api: machine.kind.group,
    phase: machine.phase,
    hue: hueOf(life, node),
    instanceType: machine.instanceType ?? labelOf(node, INSTANCE_TYPE_LABEL),
    order: life.born,
    bornMs: ageing.has(setUid ?? '') ? model.api.engine.clock.msOf(object.metadata.creationTimestamp) : undefined,
    deleting,
    authority,
    flag: deleteFlag(frame, machine),
    chips: [...stillPausedChips(authority, machine), ...machineChips(frame, machine, surroundings)],
    pods: podDots(server, pods, podLimit),
    podCount: pods.length,
  };
  return { machine, setUid, nodeKey, available: readiness(node) === 'True' && !machine.awaitsMinReady, tile };
}

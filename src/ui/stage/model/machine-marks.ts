import {
  DELETE_MACHINE_ANNOTATION,
  PRE_DRAIN_HOOK_PREFIX,
  PRE_TERMINATE_HOOK_PREFIX,
} from '../../../api/cluster-api/names';
import type { Machine } from '../../../api/cluster-api/types';
import { MAIN_SERVER, type Key } from '../../../api/key';
import { readiness, type Node } from '../../../api/kinds/node';
import { MAPI_DELETE_ANNOTATION, MAPI_OLD_DELETE_ANNOTATION } from '../../../api/machine-api/names';
import type { MapiMachine } from '../../../api/machine-api/types';
import { annotationOf, isDeleting, type KubeObject } from '../../../api/object';
import { plural } from '../../../engine/rule';
import { capiHonoursMapiDeleteAnnotation } from '../../../versions/switches/cluster-api';
import { isMapi, type AnyMachine } from './objects';
import type { Sight } from './sight';
import type { Chip } from './types';

export const DELETE_ANNOTATIONS = [DELETE_MACHINE_ANNOTATION, MAPI_DELETE_ANNOTATION, MAPI_OLD_DELETE_ANNOTATION];

function honours({ api }: Sight, machine: AnyMachine, key: string): boolean {
  if (isMapi(machine)) return key !== DELETE_MACHINE_ANNOTATION && annotationOf(machine, key) !== '';
  const readsBoth = api.profileOf(MAIN_SERVER, machine.metadata.namespace).position(capiHonoursMapiDeleteAnnotation);
  return (
    key === DELETE_MACHINE_ANNOTATION ||
    (readsBoth && key === MAPI_DELETE_ANNOTATION && annotationOf(machine, key) !== '')
  );
}

/** The delete annotation, and whether this Machine's API reads that key. */
export function deleteFlag(sight: Sight, machine: AnyMachine): Chip | undefined {
  if (!machine.metadata.annotations) return undefined;
  const keys = DELETE_ANNOTATIONS.filter((key): boolean => annotationOf(machine, key) !== undefined);
  const honoured = keys.find((key): boolean => honours(sight, machine, key));
  if (honoured) return { label: 'marked', tone: 'plain', detail: `${honoured} makes it the first to go.` };
  if (keys.length === 0) return undefined;
  const wanted = isMapi(machine) ? `a non-empty ${MAPI_DELETE_ANNOTATION}` : DELETE_MACHINE_ANNOTATION;
  return { label: 'mark ignored', tone: 'waiting', detail: `It has ${keys[0]}, but its set only looks for ${wanted}.` };
}

function hookChips(machine: AnyMachine): Chip[] {
  if (!machine.metadata.annotations && !(machine as MapiMachine).spec?.lifecycleHooks) return [];
  const annotated = (prefix: string): string[] =>
    Object.keys(machine.metadata.annotations ?? {}).flatMap((key): string[] =>
      key.startsWith(prefix) ? [key.slice(prefix.length + 1)] : [],
    );
  const listed = (stage: 'preDrain' | 'preTerminate'): string[] =>
    isMapi(machine) ? (machine.spec?.lifecycleHooks?.[stage] ?? []).map((hook): string => hook.name) : [];
  const stages: [string, string[]][] = isMapi(machine)
    ? [
        ['pre-drain', listed('preDrain')],
        ['pre-terminate', listed('preTerminate')],
      ]
    : [
        ['pre-drain', annotated(PRE_DRAIN_HOOK_PREFIX)],
        ['pre-terminate', annotated(PRE_TERMINATE_HOOK_PREFIX)],
      ];
  const tone = isDeleting(machine) ? 'waiting' : 'plain';
  return stages.flatMap(([stage, names]): Chip[] =>
    names.length > 0 ? [{ label: `${stage} hook`, tone, detail: `Deletion waits for ${names.join(', ')}.` }] : [],
  );
}

/** `sync` for sync.machine.openshift.io/finalizer, `machineset` for cluster.x-k8s.io/machineset. */
function shortFinalizer(finalizer: string): string {
  const [domain = '', name] = finalizer.split('/');
  return name && name !== 'finalizer' ? name : (domain.split('.')[0] ?? domain);
}

export function finalizerChips(object: KubeObject): Chip[] {
  const held = object.metadata.finalizers ?? [];
  if (!isDeleting(object) || held.length === 0) return [];
  const detail = `It stays until ${held.length === 1 ? 'this finalizer is' : 'these finalizers are'} removed: ${held.join(', ')}.`;
  const names = held.map(shortFinalizer).join(', ');
  return [{ label: held.length === 1 ? `${names} finalizer` : `held: ${names}`, tone: 'plain', detail }];
}

function failureChips(machine: AnyMachine): Chip[] {
  const { errorReason, errorMessage } = (machine as MapiMachine).status ?? {};
  const { failureReason, failureMessage } = (machine as Machine).status?.deprecated?.v1beta1 ?? {};
  const label = errorReason ?? failureReason;
  return label ? [{ label, tone: 'alarm', detail: errorMessage ?? failureMessage }] : [];
}

function healthChips(instance: string | undefined, node: Node | undefined, deleting: boolean): Chip[] {
  if (instance === 'shutting-down') return [{ label: 'shutting down', tone: deleting ? 'plain' : 'alarm' }];
  if (instance === 'terminated') return [{ label: 'instance gone', tone: deleting ? 'plain' : 'alarm' }];
  const chips: Chip[] = instance === 'stopped' ? [{ label: 'instance stopped', tone: 'alarm' }] : [];
  const ready = readiness(node);
  if (node && ready !== 'True')
    chips.push({ label: ready === 'False' ? 'Node NotReady' : 'Node Unknown', tone: 'alarm' });
  return chips;
}

interface Surroundings {
  key: Key;
  node?: Node;
  nodeKey?: Key;
  /** The subject of its instance's badges. */
  instanceSubject?: string;
  /** The pods on its Node that a drain would move. */
  movable: number;
}

/** The most pressing first: a small tile shows only one or two. */
export function machineChips({ badges }: Sight, machine: AnyMachine, surroundings: Surroundings): Chip[] {
  const { key, node, nodeKey = '', instanceSubject = '', movable } = surroundings;
  const deleting = isDeleting(machine);
  const instance = badges.at(instanceSubject, 'state')?.label;
  const chips = [...failureChips(machine), ...healthChips(instance, node, deleting)];
  chips.push(...badges.on(key), ...badges.on(nodeKey), ...hookChips(machine));
  const explained = badges.at(nodeKey, 'upgrade') ?? badges.at(key, 'drain');
  if (node?.spec?.unschedulable && instance === 'running' && !explained) {
    const label = !deleting ? 'cordoned' : movable > 0 ? `draining ${plural(movable, 'pod')}` : 'drained';
    chips.push({ label, tone: deleting && movable > 0 ? 'waiting' : 'plain' });
  }
  return [...chips, ...finalizerChips(machine)];
}

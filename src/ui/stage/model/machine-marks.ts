import type { Key } from '../../../api/key';
import { readiness, type Node } from '../../../api/kinds/node';
import { isDeleting, type KubeObject } from '../../../api/object';
import { plural } from '../../../engine/rule';
import type { Authority } from '../../../model/family';
import type { Machine } from '../../../model/machine';
import type { Resource } from '../../../model/resource';
import type { Frame } from './frame';
import type { Chip } from './types';

/** The delete annotation, and whether this Machine's API reads that key. */
export function deleteFlag({ model }: Frame, machine: Machine): Chip | undefined {
  const keys = model.deleteMarksOn(machine);
  if (keys.length === 0) return undefined;
  const honoured = keys.find((key) => machine.honours(key));
  if (honoured) return { label: 'marked', tone: 'plain', detail: `${honoured} makes it the first to go.` };
  const own = machine.deleteAnnotation;
  const reads = own ? `only looks for ${own.nonEmpty ? 'a non-empty ' : ''}${own.key}` : 'looks for no mark';
  return { label: 'mark ignored', tone: 'waiting', detail: `It has ${keys[0]}, but its set ${reads}.` };
}

function hookChips({ hooks, deleting }: Machine): Chip[] {
  const tone = deleting ? 'waiting' : 'plain';
  return Object.entries(hooks ?? {}).flatMap(([point, names]): Chip[] =>
    names.length > 0 ? [{ label: `${point} hook`, tone, detail: `Deletion waits for ${names.join(', ')}.` }] : [],
  );
}

/** A migration that went wrong can leave the authoritative half paused too, and then neither acts. */
export function stillPausedChips(authority: Authority | undefined, resource: Resource): Chip[] {
  return authority === 'authoritative' && resource.paused ? [{ label: 'still paused', tone: 'waiting' }] : [];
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

function failureChips({ failure: { reason, message } }: Machine): Chip[] {
  return reason ? [{ label: reason, tone: 'alarm', detail: message }] : [];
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
export function machineChips({ badges }: Frame, machine: Machine, surroundings: Surroundings): Chip[] {
  const { key, node, nodeKey = '', instanceSubject = '', movable } = surroundings;
  const { deleting } = machine;
  const instance = badges.at(instanceSubject, 'state')?.label;
  const chips = [...failureChips(machine), ...healthChips(instance, node, deleting)];
  chips.push(...badges.on(key), ...badges.on(nodeKey), ...hookChips(machine));
  const explained = badges.at(nodeKey, 'upgrade') ?? badges.at(key, 'drain');
  if (node?.spec?.unschedulable && instance === 'running' && !explained) {
    const label = !deleting ? 'cordoned' : movable > 0 ? `draining ${plural(movable, 'pod')}` : 'drained';
    chips.push({ label, tone: deleting && movable > 0 ? 'waiting' : 'plain' });
  }
  return [...chips, ...finalizerChips(machine.object)];
}

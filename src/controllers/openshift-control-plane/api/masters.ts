import { Nodes, ROLE_LABEL_PREFIX } from '../../../api/kinds/node';
import { labelOf, nameOf, type KubeObject, type Named } from '../../../api/object';
import type { LabelSelector } from '../../../api/selector';
import type { View } from '../../../api/view';
import { MapiMachines } from '../../machine-api/api/kinds';
import { MAPI_NAMESPACE, MAPI_ROLE_LABEL } from '../../machine-api/api/names';
import type { MapiMachine } from '../../machine-api/api/types';
import { ETCD_HOOK } from './names';

const MASTERS = { matchLabels: { [MAPI_ROLE_LABEL]: 'master' } };
const NODE_ROLES = ['master', 'control-plane'].map((role) => ROLE_LABEL_PREFIX + role);
const NODE_SELECTORS = NODE_ROLES.map((key): LabelSelector => ({ matchExpressions: [{ key, operator: 'Exists' }] }));

export function mastersIn(view: View): MapiMachine[] {
  return view.select(MapiMachines, MAPI_NAMESPACE, MASTERS);
}

export function isMaster(machine: KubeObject | undefined): boolean {
  return labelOf(machine, MAPI_ROLE_LABEL) === 'master';
}

export function isControlPlaneNode(node: KubeObject | undefined): boolean {
  return NODE_ROLES.some((label) => labelOf(node, label) !== undefined);
}

/** The number after the last `-` of its name. */
export function indexInName({ metadata }: Named): number | undefined {
  const digits = /(?:^|-)(\d{1,9})$/.exec(metadata.name)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function hasEtcdHook({ spec }: MapiMachine): boolean {
  const hooks = spec.lifecycleHooks?.preDrain ?? [];
  return hooks.some(({ name, owner }) => name === ETCD_HOOK.name && owner === ETCD_HOOK.owner);
}

/** Their names. */
export function controlPlaneNodesIn(view: View): string[] {
  return [...new Set(NODE_SELECTORS.flatMap((selector) => view.select(Nodes, undefined, selector).map(nameOf)))];
}

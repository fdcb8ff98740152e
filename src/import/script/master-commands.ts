import { MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { DEFAULT_REPLICAS, MACHINE_TYPE, SET_NAME } from '../../controllers/openshift-control-plane/api/names';
import { PLATFORMS } from '../../platforms';
import { CLUSTER_NAME } from '../../platforms/platform';
import { commandLine } from '../../shell/typing';
import type { History } from '../inventory/history';
import type { Inventory } from '../inventory/inventory';
import { CONTROL_PLANE } from '../names';
import type { ImportReport } from '../report';
import { isQuiet } from '../shown/states';
import type { Fields } from '../steps/fields';
import type { Choice, Intent } from '../steps/intent';
import type { Outcome } from './creation';

interface Ticket {
  inventory: Inventory;
  history: History;
  report: ImportReport;
}

function onSet(verb: string, ...rest: string[]): Outcome {
  return { script: commandLine('oc', verb, 'controlplanemachineset', SET_NAME, '-n', MAPI_NAMESPACE, ...rest) };
}

function patch(
  { instanceType, state, strategy, machineNamePrefix, ...others }: Fields,
  { inventory }: Ticket,
): Outcome {
  const unknown = Object.keys(others);
  if (unknown.length > 0) return { missing: `where ${unknown.join(', ')} goes in the ControlPlaneMachineSet` };
  const value = { [PLATFORMS[inventory.setting.platform].typeField]: instanceType };
  const template = instanceType && { [MACHINE_TYPE]: { spec: { providerSpec: { value } } } };
  const spec = { state, machineNamePrefix, strategy: strategy && { type: strategy }, template };
  return onSet('patch', '--type=merge', '-p', JSON.stringify({ spec }));
}

/** Those that the step names; or else those that the ticket next shows unwell or gone; or else the first. */
function chosen({ names, place, count }: Choice, at: number, { inventory, history, report }: Ticket): string[] {
  const restored = history.oldMachines.flatMap(({ name = '' }) => (CONTROL_PLANE.test(name) ? name : []));
  const own = Array.from({ length: DEFAULT_REPLICAS }, (_, index) => `${CLUSTER_NAME}-master-${index}`);
  const masters = inventory.setting.bare ? restored : own;
  if (names.length > 0) return names.flatMap((name) => masters.find((one) => one.at(-1) === name.at(-1)) ?? []);
  if (place === 'all') return masters;
  const later = inventory.appearances.filter((seen) => seen.at > at && seen.row && CONTROL_PLANE.test(seen.name));
  const isWell = (name: string): boolean => {
    const rows = later.flatMap((seen) => (seen.name === name && seen.row ? seen.row : []));
    return later.length === 0 || (rows.length > 0 && rows.every(isQuiet));
  };
  const taken = masters.toSorted((a, b) => Number(isWell(a)) - Number(isWell(b))).slice(0, count);
  if (taken.some(isWell))
    report.assumed.push(
      `Line ${inventory.steps[at]?.line} does not say which master it means. ${taken.join(', ')} was taken.`,
    );
  return taken;
}

/** For a prose step on the masters or their set. Undefined if it is not understood. */
export function masterCommand(intent: Intent, at: number, ticket: Ticket): Outcome | undefined {
  if (!ticket.inventory.setting.cluster.startsWith('openshift')) return undefined;
  if (intent.verb === 'set') return patch(intent.fields, ticket);
  if (intent.verb === 'delete') return onSet('delete');
  const names = 'choice' in intent ? chosen(intent.choice, at, ticket) : [];
  if (names.length === 0) return undefined;
  const command =
    intent.verb === 'delete-machine'
      ? ['oc', 'delete', 'machine.m', '-n', MAPI_NAMESPACE]
      : ['sim', 'instance', intent.verb];
  return { script: commandLine(...command, ...names) };
}

import { machineNamespace, machinesCommand, apiOf, typeOf, type Resource } from '../inventory/resource';

/** A command that may stand for a step that was not understood. */
export interface Suggestion {
  label: string;
  command: string;
}

/** What such a step most often turns out to be, as commands on the group that it seems to be about. */
export function suggestionsFor(group: Resource | undefined): Suggestion[] {
  const wait = { label: 'Wait', command: 'sleep 10m' };
  if (!group) return [wait];
  const oldest = `$(${machinesCommand(group)} | head -1)`;
  const machines = `${typeOf({ kind: 'Machine', api: apiOf(group) })} -n ${machineNamespace(group)}`;
  const replicas = Number(group.fields.replicas ?? 1) + 1;
  return [
    {
      label: 'Scale',
      command: `oc scale ${typeOf(group.noun)} ${group.name} -n ${group.namespace ?? 'default'} --replicas ${replicas}`,
    },
    { label: 'Delete a machine', command: `oc delete ${machines} ${oldest} --wait=false` },
    { label: 'Stop an instance', command: `sim instance stop ${oldest}` },
    { label: 'Make a Node not ready', command: `sim node ${oldest} not-ready` },
    wait,
  ];
}

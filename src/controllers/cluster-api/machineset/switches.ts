import type { Switch } from '../../../versions/switch';
import { changed } from '../common/changed';

export const oldSetsOutliveTemplates: Switch<boolean> = changed<boolean>(
  'oldSetsOutliveTemplates',
  { capi: '1.7', openshift: '4.18' },
  '0908bfc666',
  [false, 'An old set of a MachineDeployment does nothing while its template is missing.'],
  [true, 'It still deletes Machines.'],
);

export const missingInfraStopsSet: Switch<boolean> = changed<boolean>(
  'missingInfraStopsSet',
  '1.9',
  '5d54746e01',
  [true, 'A MachineSet does not scale while one of its Machines has lost its infrastructure object.'],
  [false, 'It scales all the same.'],
);

export const failedCheckRanksFirst: Switch<boolean> = changed<boolean>(
  'failedCheckRanksFirst',
  { capi: '1.7', openshift: '4.18' },
  '3b9e9bdc41',
  [false, 'A scale-down pays no heed to a failed health check.'],
  [true, 'It takes a Machine that has failed one for unhealthy.'],
);

export const unknownNodeRanksFirst: Switch<boolean> = changed<boolean>(
  'unknownNodeRanksFirst',
  { capi: '1.7', openshift: '4.18' },
  '75e07c1ad4',
  [true, "A scale-down takes a Machine for unhealthy if its Node's health is Unknown."],
  [false, 'It does so only if NodeHealthy is False.'],
);

export const randomOrderPrefersMark: Switch<boolean> = changed<boolean>(
  'randomOrderPrefersMark',
  '1.9',
  '0eab29e15b',
  [false, 'Under Random, a Machine with the delete-machine annotation ties with an unhealthy one.'],
  [true, 'It goes before an unhealthy one.'],
);

export const requestedRemediationIsFirst: Switch<boolean> = changed<boolean>(
  'requestedRemediationIsFirst',
  '1.10',
  'a090145ebd',
  [false, 'A MachineSet remediates its newest unhealthy Machine first.'],
  [true, 'It starts with those that have the remediate-machine annotation.'],
);

export const machinesAreBornWithFinalizer: Switch<boolean> = changed<boolean>(
  'machinesAreBornWithFinalizer',
  '1.5',
  '46496c904c',
  [false, 'A Machine gets its finalizer from the Machine controller.'],
  [true, 'A MachineSet creates it with the finalizer.'],
);

export const emptySetHasMachinesReady: Switch<boolean> = changed<boolean>(
  'emptySetHasMachinesReady',
  '1.11',
  '47bdf7143a',
  [false, 'A MachineSet with no Machines keeps its last v1beta1 MachinesReady condition.'],
  [true, 'That condition is True.'],
);

export const setReplicasFollowAutoscaler: Switch<boolean> = changed<boolean>(
  'setReplicasFollowAutoscaler',
  '1.7',
  'addb06552c',
  [false, 'A MachineSet with no spec.replicas gets 1.'],
  [true, "With the autoscaler's bounds, it keeps its size within them, and starts at the minimum."],
);

export const setsWatchDeployment: Switch<boolean> = changed<boolean>(
  'setsWatchDeployment',
  '1.9',
  'cad5496eb3',
  [false, 'A MachineSet sees a change to its deployment only when something else wakes it.'],
  [true, 'The change wakes it.'],
);

export const setsRunPreflightChecks: Switch<boolean> = changed<boolean>(
  'setsRunPreflightChecks',
  '1.9',
  'c8a5f18bc4',
  [false, 'A MachineSet creates and remediates Machines whatever its control plane is doing.'],
  [true, 'It does neither while the control plane starts or upgrades, or while their versions are too far apart.'],
);

export const bootstrapTemplateSkipsPreflight: Switch<boolean> = changed<boolean>(
  'bootstrapTemplateSkipsPreflight',
  '1.14',
  '690603a6cd',
  [false, 'Only an annotation on the MachineSet skips its preflight checks.'],
  [true, 'One on its bootstrap template does too.'],
);

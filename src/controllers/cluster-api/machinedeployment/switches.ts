import type { Switch } from '../../../versions/switch';
import { changed, repo } from '../common/changed';

export const restartAcceptsSameSecond: Switch<boolean> = {
  name: 'restartAcceptsSameSecond',
  component: 'cluster-api',
  values: [
    { value: true, means: 'A MachineSet that was made in the very second of rolloutAfter is the new set.' },
    {
      value: false,
      means:
        'A MachineSet that was made in the very second of rolloutAfter is an old set, so each reconcile in that second makes another.',
    },
  ],
  changes: [
    { to: false, repo, commit: '92a3bcba9f', capi: '1.8' },
    { to: true, repo, commit: 'ffd649bd4b', capi: '1.9', openshift: '4.21' },
  ],
};

export const pausedRolloutPanics: Switch<boolean> = {
  name: 'pausedRolloutPanics',
  component: 'cluster-api',
  values: [
    { value: false, means: 'A paused MachineDeployment scales, though no set has its template.' },
    { value: true, means: 'The reconcile of a paused MachineDeployment panics while no set has its template.' },
  ],
  changes: [
    { to: true, repo, commit: '3f1bdf12a0', capi: '1.12' },
    { to: false, repo, commit: '1d45620efe', capi: '1.14' },
  ],
};

export const rollingUpdateEnablesCreation: Switch<boolean> = changed<boolean>(
  'rollingUpdateEnablesCreation',
  '1.10',
  'e5fc40153a',
  [false, 'An old OnDelete set that becomes the new set of a RollingUpdate still may create no Machine.'],
  [true, 'The new set may create Machines under either strategy.'],
);

export const plannerAwaitsNewMachines: Switch<boolean> = changed<boolean>(
  'plannerAwaitsNewMachines',
  '1.12',
  'bff7e2eb58',
  [false, 'The rollout planner drops unavailable old Machines, though the new ones are no better.'],
  [true, 'It drops one fewer for each new Machine that is not available.'],
);

export const onDeleteFollowsStatus: Switch<boolean> = changed<boolean>(
  'onDeleteFollowsStatus',
  '1.12',
  '3fe6f96ae8',
  [false, 'Under OnDelete, an old set shrinks as soon as one of its Machines is deleting.'],
  [true, 'It shrinks when its status shows that the Machine is gone.'],
);

export const referenceNamespaceRollsOut: Switch<boolean> = changed<boolean>(
  'referenceNamespaceRollsOut',
  '1.9',
  'a21faa0138',
  [true, "Adding or removing the namespace of a template's reference starts a rollout."],
  [false, 'That namespace is not compared.'],
);

export const resizeAwaitsCache: Switch<boolean> = {
  name: 'resizeAwaitsCache',
  component: 'cluster-api',
  values: [
    { value: false, means: "A MachineDeployment's reconcile goes on as soon as it has changed a set." },
    { value: true, means: 'It first waits, for up to ten seconds, until its cache shows the change.' },
  ],
  changes: [
    { to: true, repo, commit: 'f3be4e2ac6', capi: '1.12' },
    // It defers its next reconcile instead: see awaitsOwnWrites.
    { to: false, repo, commit: '76b4bb409f', capi: '1.14' },
  ],
};

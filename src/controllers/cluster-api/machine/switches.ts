import type { Switch } from '../../../versions/switch';
import { changed, repo } from '../common/changed';

export const unreachableDrainHurries: Switch<boolean> = changed<boolean>(
  'unreachableDrainHurries',
  { capi: '1.7', openshift: '4.18' },
  'debbc3a4de',
  [false, "The drain of an unreachable Node waits for each pod's grace period, and five minutes more."],
  [true, 'It gives a pod one second, and waits one more.'],
);

export const deletionFindsNodeBy: Switch<'nodeRef' | 'machine' | 'infrastructure'> = {
  name: 'deletionFindsNodeBy',
  component: 'cluster-api',
  values: [
    {
      value: 'nodeRef',
      means: 'A Machine that is deleted before it has a nodeRef neither drains nor deletes its Node.',
    },
    { value: 'machine', means: 'A deleting Machine with no nodeRef looks for its Node only by its own provider ID.' },
    { value: 'infrastructure', means: 'Without one, it uses that of its infrastructure object.' },
  ],
  changes: [
    { to: 'machine', repo, commit: '9517bba96c', capi: '1.7', openshift: '4.18' },
    { to: 'infrastructure', repo, commit: '867f640123', capi: '1.10', openshift: '4.20' },
  ],
};

export const deletingMachinesFollowInstance: Switch<boolean> = changed<boolean>(
  'deletingMachinesFollowInstance',
  '1.9',
  '9ee55a8a73',
  [false, 'A deleting Machine takes no provider ID from its infrastructure object.'],
  [true, 'It takes one when the instance is ready, like any Machine.'],
);

export const provisionedIsFinal: Switch<boolean> = changed<boolean>(
  'provisionedIsFinal',
  '1.9',
  'e678f88f4b',
  [false, 'A Machine goes back from Running to Provisioned while its instance is not ready.'],
  [true, 'Once its instance has been ready, it stays Running.'],
);

export const drainingEndsReadiness: Switch<boolean> = changed<boolean>(
  'drainingEndsReadiness',
  '1.7',
  'bb9639b6f1',
  [false, "A Machine's v1beta1 Ready condition stays True during its drain."],
  [true, 'It is False during the drain.'],
);

export const availableAwaitsMinReady: Switch<boolean> = changed<boolean>(
  'availableAwaitsMinReady',
  '1.11',
  '56c66a0a82',
  [false, "A Machine's Available condition ignores minReadySeconds."],
  [true, 'It waits for minReadySeconds.'],
);

export const drainsOnlyOnce: Switch<boolean> = changed<boolean>(
  'drainsOnlyOnce',
  '1.14',
  '4da4eb5eff',
  [false, 'Every reconcile of a deleting Machine drains its Node again, and waits for its volumes.'],
  [true, 'It does neither once it has reached a pre-terminate hook, or its infrastructure object is deleting or gone.'],
);

export const upToDateComparesKubelet: Switch<boolean> = changed<boolean>(
  'upToDateComparesKubelet',
  '1.14',
  'e903c3615a',
  [false, "A Machine is up to date whatever its kubelet's version."],
  [true, 'It is not up to date unless that version is its spec.version, even where that is empty.'],
);

export const minReadyIsRequeued: Switch<boolean> = changed<boolean>(
  'minReadyIsRequeued',
  '1.12',
  '96fbc8651e',
  [false, "After minReadySeconds, a Machine turns Available only when its set or its Node's next report wakes it."],
  [true, 'It turns Available on time.'],
);

export const deletionStartsWatches: Switch<boolean> = changed<boolean>(
  'deletionStartsWatches',
  '1.6',
  'd3e5979284',
  [
    false,
    'After a restart with only deleting Machines, the controller sees that an instance has gone at its next resync.',
  ],
  [true, 'A deleting Machine has it watch infrastructure objects too.'],
);

export const annotationsReachNodes: Switch<boolean> = changed<boolean>(
  'annotationsReachNodes',
  { capi: '1.9', openshift: '4.19' },
  '9a9b00af78',
  [false, "A Machine's annotations do not reach its Node."],
  [true, 'Those under node.cluster.x-k8s.io do.'],
);

import type { Switch } from '../../../versions/switch';
import { changed } from '../common/changed';

export const heedsRemediateAnnotation: Switch<boolean> = changed<boolean>(
  'heedsRemediateAnnotation',
  '1.7',
  '63d56b25f9',
  [false, 'A health check ignores the annotation cluster.x-k8s.io/remediate-machine.'],
  [true, 'A Machine with that annotation is unhealthy.'],
);

export const startupBeginsWithInstance: Switch<boolean> = changed<boolean>(
  'startupBeginsWithInstance',
  { capi: '1.7', openshift: '4.18' },
  'b7e557bdd9',
  [false, "A Machine's startup timeout runs from its creation."],
  [true, 'It begins again when the instance is ready.'],
);

export const handsOverDeletingMachines: Switch<boolean> = changed<boolean>(
  'handsOverDeletingMachines',
  '1.9',
  'bdd5b7f063',
  [
    true,
    "A health check asks again for a deleting Machine's remediation, which then no longer counts against maxInFlight.",
  ],
  [false, 'It asks for the remediation of no deleting Machine.'],
);

export const goneNodeAwaitsCluster: Switch<boolean> = changed<boolean>(
  'goneNodeAwaitsCluster',
  '1.12',
  'f068d1ccb8',
  [false, 'A Machine whose Node is gone is unhealthy even while its Cluster is not up.'],
  [true, "Like any other, it is not judged while its Cluster's infrastructure is not ready."],
);

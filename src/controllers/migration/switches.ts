import type { Switch } from '../../versions/switch';

const REPO = 'openshift/cluster-capi-operator';

function toggle(
  name: string,
  before: string,
  after: string,
  since?: [openshift: string, commit: string],
): Switch<boolean> {
  return {
    name,
    component: 'migration',
    positions: [
      { value: false, means: before },
      { value: true, means: after },
    ],
    changes: since ? [{ to: true, repo: REPO, openshift: since[0], commit: since[1] }] : [],
  };
}

export const CHECKS_GENERATION_FIRST = toggle(
  'migrationChecksGenerationFirst',
  'A migration turns Migrating, which stops the sync, and only then waits for the sync. It can wait for ever.',
  'A migration waits until the latest generation is synchronized before it turns Migrating.',
  ['4.20', '0c734f424'],
);

export const UNPAUSES_FIRST = toggle(
  'migrationUnpausesFirst',
  'A migration records that it is done and then unpauses Cluster API. If that write fails, nothing retries it.',
  'A migration unpauses Cluster API first, and records that it is done last.',
  ['4.20', 'f55be9b57'],
);

export const HASHES_TEMPLATES = toggle(
  'migrationHashesTemplateNames',
  "A set's infrastructure template has the set's name.",
  "The template's name ends in a hash of its spec, and a changed spec gives a new template.",
  ['4.19', '27fad9888'],
);

export const DELETES_TEMPLATES = toggle(
  'migrationDeletesTemplates',
  'Deleting a pair of sets leaves their infrastructure templates behind.',
  'Deleting a pair of sets deletes their infrastructure templates too.',
  ['4.20', '0f4e1c258'],
);

export const MAPS_DELETE_ANNOTATION = toggle(
  'migrationMapsDeleteAnnotation',
  "The Machine API's delete-machine annotation is copied as it is, and Cluster API's is dropped.",
  "Each API's delete-machine annotation becomes the other's on the mirror.",
  ['4.20', 'fdbaa2d6a'],
);

export const MIRRORS_SET_STATUS = toggle(
  'migrationMirrorsSetStatus',
  'The mirror of a set does not get its counts.',
  'The mirror of a set shows the counts of the authoritative one.',
  ['4.21', 'a17bce77e'],
);

export const MIRRORS_MACHINE_STATUS = toggle(
  'migrationMirrorsMachineStatus',
  'The mirror of a Machine does not get its phase.',
  'The mirror of a Machine shows the phase, Node and addresses of the authoritative one.',
  ['4.21', 'eea205c38'],
);

export const ACCEPTS_CLUSTER_OWNER = toggle(
  'migrationAcceptsClusterOwner',
  'A Cluster API Machine that its Cluster owns cannot be synchronized.',
  'A Cluster API Machine that its Cluster owns is the mirror of an ownerless Machine API Machine.',
  ['4.20', '64fd75d91'],
);

export const LOCKS_MAPI_MACHINE_MIRROR = toggle(
  'migrationLocksMapiMachineMirror',
  'An edit to a Machine API Machine under Cluster API authority is accepted, then reverted.',
  'Admission refuses such an edit.',
  ['4.20', '35f6be015'],
);

export const LOCKS_CAPI_MACHINE_MIRROR = toggle(
  'migrationLocksCapiMachineMirror',
  'An edit to a Cluster API Machine under Machine API authority is accepted, then reverted.',
  'Admission refuses such an edit.',
  ['4.21', '65fe14204'],
);

export const LOCKS_SET_MIRRORS = toggle(
  'migrationLocksSetMirrors',
  'An edit to the mirror of a set is accepted, then reverted.',
  'Admission refuses such an edit, unless it goes through the scale subresource.',
  ['4.22', '39cbf1761'],
);

export const REFUSES_MAPI_NAMESAKE = toggle(
  'migrationRefusesMapiNamesake',
  'A Machine API object may be created under the name of a Cluster API one, and overwrites it.',
  'Admission refuses it, unless its authoritativeAPI is ClusterAPI.',
  ['4.21', '58fd43b0f'],
);

export const REFUSES_ACTIVE_NAMESAKE = toggle(
  'migrationRefusesActiveNamesake',
  'A Cluster API object may be created under the name of a Machine API one, with neither paused.',
  'Admission refuses it unless the side without authority is paused.',
  ['4.22', '52b36c58c'],
);

export const REFUSES_BUSY_MACHINE = toggle(
  'migrationRefusesBusyMachine',
  "A Machine's authority may be changed at any time.",
  'Admission refuses the change while the Machine is being provisioned or deleted.',
  ['4.21', '140a1fa4c'],
);

export const REFUSES_CAPI_ONLY_FIELDS = toggle(
  'migrationRefusesCapiOnlyFields',
  'Cluster API Machines and sets may have a version and readiness gates.',
  'Admission refuses those fields in openshift-cluster-api.',
  ['4.21', 'e6b0e94b7'],
);

export const PROPAGATES_SET_DELETION = toggle(
  'migrationPropagatesSetDeletion',
  'Deleting a Machine API set under Cluster API authority leaves the Cluster API set.',
  'Hypothetical: it deletes the Cluster API set too.',
);

export const DETACHES_MIRRORS = toggle(
  'migrationDetachesMirrors',
  'Deleting a Machine API set under Cluster API authority leaves its Machines to the garbage collector.',
  'Hypothetical: its Machines are first freed of their owner, and keep running.',
);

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
    values: [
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

export const REFUSES_UNSUPPORTED_AWS_FIELDS = toggle(
  'migrationRefusesUnsupportedAwsFields',
  'An AWSMachine or its template may have fields that the Machine API cannot express, such as uncompressedUserData.',
  'Admission refuses those fields in openshift-cluster-api.',
  ['4.20', 'f72ece871'],
);

export const TAKES_PRIVATE_DNS_NAME = toggle(
  'migrationTakesPrivateDnsName',
  'Where admission refuses unsupported AWS fields, privateDnsName is one of them.',
  'Admission lets privateDnsName through.',
  ['4.23', 'edabeb34c'],
);

export const COMPARES_SET_PROVIDER_SPEC = toggle(
  'migrationComparesSetProviderSpec',
  "A change to a Cluster API set's infrastructure template reaches its mirror only along with some other change.",
  'The mirror of a Cluster API set is rewritten whenever its providerSpec differs.',
  ['4.20', '1703ac9d5'],
);

export const COMPARES_MACHINE_PROVIDER_SPEC = toggle(
  'migrationComparesMachineProviderSpec',
  "The providerSpec of a Cluster API Machine's mirror is corrected only along with some other change.",
  'The mirror of a Cluster API Machine is rewritten whenever its providerSpec differs.',
  ['4.21', 'a1e52ebac'],
);

export const CREATES_LEADING_MACHINE = toggle(
  'migrationCreatesLeadingMachine',
  'A Machine API Machine created with authoritativeAPI: ClusterAPI never gets a Cluster API Machine, nor an instance.',
  'The sync creates its Cluster API Machine, unpaused.',
  ['4.19', 'f2e917eb9'],
);

export const STARTS_LEADING_SET = toggle(
  'migrationStartsLeadingSet',
  'A set created with authoritativeAPI: ClusterAPI gets a paused Cluster API set, so neither API makes Machines.',
  'Its Cluster API set is created unpaused.',
  ['4.19', '7179fc632'],
);

export const WATCHES_CAPI = toggle(
  'migrationWatchesClusterApi',
  'A migration back to the Machine API sees that Cluster API has paused only at the next resync, within 10 minutes.',
  'The migration controllers are woken by changes to Cluster API objects.',
  ['4.19', '06e915b85'],
);

export const SYNCS_SET_DELETION = toggle(
  'migrationSyncsSetDeletion',
  'Sets have no sync finalizer, and deleting one leaves the other.',
  'Sets have the sync finalizer, and a deletion is passed on to the other set.',
  ['4.19', '5d02db2f4'],
);

export const SYNCS_MACHINE_DELETION: Switch<'never' | 'from-original' | 'from-either'> = {
  name: 'migrationSyncsMachineDeletion',
  component: 'migration',
  values: [
    { value: 'never', means: 'Machines have no sync finalizer, and deleting one leaves the other.' },
    { value: 'from-original', means: 'Deleting a Machine deletes its mirror. A deleted mirror stays, terminating.' },
    { value: 'from-either', means: 'Deleting a mirror deletes the authoritative Machine too.' },
  ],
  changes: [
    { to: 'from-original', repo: REPO, commit: '535296afd', openshift: '4.19' },
    { to: 'from-either', repo: REPO, commit: '1d9f5b7ec', openshift: '4.19' },
  ],
};

export const REFUSES_OTHER_CREDENTIALS = toggle(
  'migrationRefusesOtherCredentials',
  "A providerSpec's credentialsSecret is dropped in the conversion.",
  'A Machine or set with a credentialsSecret other than aws-cloud-credentials is not synchronized.',
  ['4.19', '4b59e63cf'],
);

export const MIRRORS_COLUMNS = toggle(
  'migrationMirrorsColumns',
  "A Machine's type, region, zone and state are ordinary labels and annotations, which Cluster API's Machines lack.",
  'The Machine API mirror gets them from the AWSMachine, and the Cluster API mirror does not get them.',
  ['4.21', '5f8873674'],
);

export const MIRRORS_SELECTOR = toggle(
  'migrationMirrorsSelector',
  'The mirror of a Cluster API set does not get status.labelSelector.',
  "It gets the Cluster API set's status.selector.",
  ['4.23', '87db0b29e'],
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

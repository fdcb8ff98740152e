import type { Switch } from '../../versions/switch';
import { ETCD_OPERATOR, SET_OPERATOR } from './upstream';

export const CPMS_NEEDS_READY_NODE: Switch<boolean> = {
  name: 'cpmsNeedsReadyNode',
  component: 'machine-api',
  values: [
    {
      value: false,
      means: 'A ControlPlaneMachineSet counts a Running master as ready, whatever the state of its Node.',
    },
    { value: true, means: 'A ControlPlaneMachineSet counts a master as ready only if its Node is Ready.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: '7a558833bb', openshift: '4.14' }],
};

export const CPMS_DEFAULTS_TEMPLATE: Switch<boolean> = {
  name: 'cpmsDefaultsTemplate',
  component: 'machine-api',
  values: [
    { value: false, means: 'A master is compared with the template as written, so a default makes it out of date.' },
    { value: true, means: "A master is compared with the template once the Machine API's defaults are filled in." },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: 'ed95aa57f2', openshift: '4.14' }],
};

export const CPMS_PREFERS_USED_DOMAINS: Switch<boolean> = {
  name: 'cpmsPrefersUsedDomains',
  component: 'machine-api',
  values: [
    { value: false, means: 'Of more failure domains than indexes, the masters get the first by name.' },
    { value: true, means: 'Of more failure domains than indexes, the masters keep those that they are in.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: '57c47ad119', openshift: '4.14' }],
};

export const CPMS_HEEDS_EXISTING_SUCCESSOR: Switch<boolean> = {
  name: 'cpmsHeedsExistingSuccessor',
  component: 'machine-api',
  values: [
    { value: false, means: 'A ControlPlaneMachineSet that finds a successor missing from its cache creates another.' },
    { value: true, means: 'A ControlPlaneMachineSet creates no master if the server has a successor already.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: '348ec4ad54', openshift: '4.14' }],
};

export const CPMS_KEEPS_ONLY_MASTER: Switch<boolean> = {
  name: 'cpmsKeepsOnlyMaster',
  component: 'machine-api',
  values: [
    { value: false, means: 'A RollingUpdate deletes an outdated master that is not ready, even with no successor.' },
    { value: true, means: 'A RollingUpdate never deletes the only master of an index.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: '6a30b0b055', openshift: '4.14' }],
};

export const CPMS_READS_NAME_PREFIX: Switch<boolean> = {
  name: 'cpmsReadsNamePrefix',
  component: 'machine-api',
  values: [
    { value: false, means: 'A new master is always named after the cluster.' },
    { value: true, means: "A new master's name begins with the set's machineNamePrefix, if it has one." },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: 'f76260755c', openshift: '4.19' }],
};

export const CPMS_REFUSES_LATE_ACTIVATION: Switch<boolean> = {
  name: 'cpmsRefusesLateActivation',
  component: 'machine-api',
  values: [
    { value: false, means: 'A ControlPlaneMachineSet that is being deleted can still be made Active.' },
    { value: true, means: 'The webhook refuses to make a ControlPlaneMachineSet Active while it is being deleted.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: 'ce743f2061', openshift: '4.20' }],
};

export const CPMS_OMITS_WORKER_ZONES: Switch<boolean> = {
  name: 'cpmsOmitsWorkerZones',
  component: 'machine-api',
  values: [
    { value: false, means: "Except on Azure, a generated ControlPlaneMachineSet also lists the MachineSets' zones." },
    { value: true, means: "A generated ControlPlaneMachineSet lists only the masters' zones." },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: 'f27b517a4a', openshift: '4.20' }],
};

export const CPMS_IGNORES_BOOT_IMAGE: Switch<boolean> = {
  name: 'cpmsIgnoresBootImage',
  component: 'machine-api',
  values: [
    { value: false, means: "A master whose boot image is not the template's is out of date." },
    { value: true, means: 'A ControlPlaneMachineSet leaves the boot image out when it compares a master.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: '263f40c773', openshift: '4.21' }],
};

/** It was merged for 4.17, and backported to every branch down to 4.14. */
export const TOLERATES_UNREADY_MASTER: Switch<boolean> = {
  name: 'toleratesUnreadyMaster',
  component: 'machine-api',
  values: [
    {
      value: false,
      means: 'A ControlPlaneMachineSet counts a master as unavailable as soon as its Node is not Ready.',
    },
    { value: true, means: 'A running master counts as ready for the first 20 minutes in which its Node is not Ready.' },
  ],
  changes: [{ to: true, repo: SET_OPERATOR, commit: 'ab6616f8', openshift: '4.14' }],
};

/** Health checks began to run side by side, and their answers came in any order. */
export const ETCD_MISCOMPARES_MEMBERS: Switch<boolean> = {
  name: 'etcdMiscomparesMembers',
  component: 'machine-api',
  values: [
    { value: false, means: 'The etcd operator keeps the member of a healthy master until there is a voter to spare.' },
    {
      value: true,
      means: 'The etcd operator takes healthy members in another order for unhealthy ones, and removes one at once.',
    },
  ],
  changes: [
    { to: true, repo: ETCD_OPERATOR, commit: '6558a8847', openshift: '4.16' },
    { to: false, repo: ETCD_OPERATOR, commit: '5d1ada4a8', openshift: '4.16' },
  ],
};

/** The wait came back in 4.22, and was backported down to 4.19. */
export const ETCD_REMOVES_DURING_REVISION: Switch<boolean> = {
  name: 'etcdRemovesDuringRevision',
  component: 'machine-api',
  values: [
    { value: false, means: 'The etcd operator removes no member while a revision of its static pods rolls out.' },
    { value: true, means: 'The etcd operator removes a member without waiting for a revision to roll out.' },
  ],
  changes: [
    { to: true, repo: ETCD_OPERATOR, commit: '8ffe9611d', openshift: '4.18' },
    { to: false, repo: ETCD_OPERATOR, commit: '016873387', openshift: '4.19' },
  ],
};

/** It was merged for 4.22, and backported down to 4.18. */
export const ETCD_REMOVES_REPLACED_FIRST: Switch<boolean> = {
  name: 'etcdRemovesReplacedFirst',
  component: 'machine-api',
  values: [
    { value: false, means: 'Of several deleting masters, any may lose its etcd member first.' },
    { value: true, means: 'Of several deleting masters, one whose index has another voter loses its member first.' },
  ],
  changes: [{ to: true, repo: ETCD_OPERATOR, commit: '50ee4decd', openshift: '4.18' }],
};

import type { Switch } from '../../versions/switch';

const OPERATOR = 'openshift/machine-api-operator';
const AWS_PROVIDER = 'openshift/machine-api-provider-aws';

/** It was merged for 4.18, and backported to every branch down to 4.14. */
export const MAPI_AGE_BELOW_MARK: Switch<boolean> = {
  name: 'mapiAgeRanksBelowMark',
  component: 'machine-api',
  values: [
    {
      value: false,
      means: 'Under the Oldest policy, a Machine of about 375 days scores 100 and ties with a marked one.',
    },
    { value: true, means: 'Age scores at most 50, so a marked Machine always goes first.' },
  ],
  changes: [{ to: true, repo: OPERATOR, commit: '38d834279', openshift: '4.14' }],
};

export const MAPI_WAITS_FOR_AUTHORITY: Switch<boolean> = {
  name: 'mapiWaitsForAuthority',
  component: 'machine-api',
  values: [
    {
      value: false,
      means: 'Until status.authoritativeAPI is filled in, the Machine API acts on an object meant for Cluster API.',
    },
    { value: true, means: 'The Machine API copies spec.authoritativeAPI into an empty status, and only then acts.' },
  ],
  changes: [{ to: true, repo: OPERATOR, commit: '81d86b5a1', openshift: '4.20' }],
};

export const MAPI_KEEPS_FAILURE_TEXT: Switch<boolean> = {
  name: 'mapiKeepsFailureText',
  component: 'machine-api',
  values: [
    {
      value: false,
      means:
        "With migration on, the pause gate writes on every reconcile, which clears a Failed Machine's error fields.",
    },
    { value: true, means: 'The pause gate writes only when the Paused condition changes, so the error fields stay.' },
  ],
  changes: [{ to: true, repo: OPERATOR, commit: '81d86b5a1', openshift: '4.20' }],
};

export const MAPI_REQUEUES_AFTER_MIN_READY: Switch<boolean> = {
  name: 'mapiRequeuesAfterMinReady',
  component: 'machine-api',
  values: [
    { value: false, means: 'A set whose Machines are ready but not yet available looks again at doubling intervals.' },
    { value: true, means: 'Such a set looks again after minReadySeconds.' },
  ],
  changes: [{ to: true, repo: OPERATOR, commit: '8d16264ef', openshift: '4.22' }],
};

export const MAPI_REPORTS_SELECTOR: Switch<boolean> = {
  name: 'mapiReportsSelector',
  component: 'machine-api',
  values: [
    { value: false, means: 'A MachineSet has no status.labelSelector.' },
    { value: true, means: 'A MachineSet reports its selector in status.labelSelector.' },
  ],
  changes: [{ to: true, repo: OPERATOR, commit: '1ac54fe22', openshift: '4.20' }],
};

export const MAPI_CAPACITY_SKIPS: Switch<'nothing' | 'paused' | 'unless-authoritative'> = {
  name: 'mapiCapacitySkips',
  component: 'machine-api',
  values: [
    { value: 'nothing', means: 'Every AWS MachineSet gets capacity annotations.' },
    { value: 'paused', means: 'An AWS MachineSet with Paused=True gets no capacity annotations.' },
    {
      value: 'unless-authoritative',
      means: 'With migration on, an AWS MachineSet gets them only while its status.authoritativeAPI is MachineAPI.',
    },
  ],
  changes: [
    { to: 'paused', repo: AWS_PROVIDER, commit: '4246d0a30', openshift: '4.19' },
    { to: 'unless-authoritative', repo: AWS_PROVIDER, commit: 'b83de5603', openshift: '4.20' },
  ],
};

export const startupTimeoutCanBeOff: Switch<boolean> = {
  name: 'startupTimeoutCanBeOff',
  component: 'machine-api',
  values: [
    {
      value: false,
      means: 'A health check always has a startup timeout: "0" is refused, and "0s" runs out at once.',
    },
    { value: true, means: 'A nodeStartupTimeout of 0 turns the startup check off.' },
  ],
  changes: [{ to: true, repo: 'openshift/machine-api-operator', commit: '6afce911d', openshift: '4.8' }],
};

export const MAPI_FAILS_TERMINATED: Switch<boolean> = {
  name: 'mapiFailsTerminatedInstance',
  component: 'machine-api',
  values: [
    {
      value: false,
      means: 'On AWS, a Machine whose instance was terminated before it was first seen stays Provisioning for ever.',
    },
    { value: true, means: 'Such a Machine becomes Failed.' },
  ],
  changes: [{ to: true, repo: AWS_PROVIDER, commit: 'b0891323c', openshift: '4.18' }],
};

export const MAPI_ARCH_ANNOTATION: Switch<'none' | 'machine-api' | 'autoscaler'> = {
  name: 'mapiArchAnnotation',
  component: 'machine-api',
  values: [
    { value: 'none', means: "An AWS MachineSet's capacity annotations do not give its architecture." },
    {
      value: 'machine-api',
      means: "An AWS MachineSet's architecture is in machine.openshift.io/labels, which the autoscaler does not read.",
    },
    { value: 'autoscaler', means: 'It is in capacity.cluster-autoscaler.kubernetes.io/labels.' },
  ],
  changes: [
    { to: 'machine-api', repo: AWS_PROVIDER, commit: 'cb5457bdb', openshift: '4.14' },
    { to: 'autoscaler', repo: AWS_PROVIDER, commit: 'c67eac923', openshift: '4.14' },
  ],
};

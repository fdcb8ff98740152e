import type { Switch } from '../../../versions/switch';

const upstream = 'kubernetes/autoscaler';

export const unreadyNodeIsExample: Switch<boolean> = {
  name: 'unreadyNodeIsExample',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A group with no ready, schedulable Node, no remembered one and no known capacity has no template.',
    },
    { value: true, means: 'As a last resort, any of its Nodes is copied.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '2cd7445fd4', autoscaler: '1.35', openshift: '4.19' }],
};

export const templateKeepsCriticalAddonsTaint: Switch<boolean> = {
  name: 'templateKeepsCriticalAddonsTaint',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The taint CriticalAddonsOnly is left off templates.' },
    { value: true, means: 'It stays on them.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '7217870346', autoscaler: '1.28' }],
};

export const knowsTaintPrefixes: Switch<boolean> = {
  name: 'knowsTaintPrefixes',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Only the prefix ignore-taint.cluster-autoscaler.kubernetes.io marks a taint as passing.' },
    { value: true, means: 'So do the prefixes startup-taint and status-taint.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'd2fe118db9', autoscaler: '1.29' }],
};

export const labelsTemplates: Switch<boolean> = {
  name: 'labelsTemplates',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A template has only the labels of the Node that it stands for.' },
    { value: true, means: 'It also has cluster-autoscaler.kubernetes.io/template-node=true, which a pod may select.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '036970fc66', openshift: '4.23', autoscaler: '1.33' }],
};

export const knowsSuspendedNodes: Switch<boolean> = {
  name: 'knowsSuspendedNodes',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A Node with the condition Suspended counts as ready or unready like any other.' },
    { value: true, means: 'It is counted apart, and makes neither its group nor the cluster unhealthy.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '283dbe2a27', autoscaler: '1.36' }],
};

export const requestEndsWithUpcoming: Switch<boolean> = {
  name: 'requestEndsWithUpcoming',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A scale-up is over once as many Nodes have started as the target, even those being deleted.',
    },
    {
      value: true,
      means: 'It is over once no Node is on its way: deleted Nodes do not count, and long unregistered ones do.',
    },
  ],
  changes: [{ to: true, repo: upstream, commit: '5c29578770', autoscaler: '1.36' }],
};

export const untaintsOnlyItsGroups: Switch<boolean> = {
  name: 'untaintsOnlyItsGroups',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The autoscaler takes its taints off any Node, even one of another autoscaler.' },
    { value: true, means: 'It takes them only off the Nodes of its own groups.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '4901303bef', autoscaler: '1.30' }],
};

export const expendableWhateverPolicy: Switch<boolean> = {
  name: 'expendableWhateverPolicy',
  component: 'autoscaler',
  values: [
    { value: true, means: 'Every pod with a priority below the cutoff is expendable.' },
    {
      value: false,
      means:
        'A pod with preemptionPolicy Never is not expendable, whatever its priority, so it gets a Node and keeps it.',
    },
  ],
  changes: [
    { to: false, repo: upstream, commit: '6632bab4c8', autoscaler: '1.30' },
    { to: true, repo: upstream, commit: '6f0f000a20', openshift: '4.20', autoscaler: '1.30' },
  ],
};

export const fillsEmptyStatusMap: Switch<boolean> = {
  name: 'fillsEmptyStatusMap',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The autoscaler panics at its start if its status ConfigMap exists and has no data.' },
    { value: true, means: 'It fills such a ConfigMap.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '0f27e0ae99', autoscaler: '1.28' }],
};

export const leavingNodeIsNoExample: Switch<boolean> = {
  name: 'leavingNodeIsNoExample',
  component: 'autoscaler',
  values: [
    { value: false, means: "A Node that is being removed can be its group's template." },
    { value: true, means: 'It cannot.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '4f58055eeb', autoscaler: '1.33' }],
};

export const scanOutlivesVanishedMachine: Switch<boolean> = {
  name: 'scanOutlivesVanishedMachine',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A scan ends early if a failed Machine has gone but is still in its cached list.' },
    { value: true, means: 'The scan goes on.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '9ed9b46137', autoscaler: '1.31' }],
};

import type { Switch } from '../../versions/switch';

const upstream = 'kubernetes/autoscaler';
const fork = 'openshift/kubernetes-autoscaler';

export const absentStatusIsUnregistered: Switch<boolean> = {
  name: 'absentStatusIsUnregistered',
  component: 'autoscaler',
  values: [
    {
      value: true,
      means: 'An instance with no Node and no status is unregistered, and is removed after maxNodeProvisionTime.',
    },
    { value: false, means: 'An instance with no status is never counted as unregistered, and so is never removed.' },
  ],
  changes: [
    { to: false, repo: upstream, commit: 'e5bc070c8', openshift: '4.15', autoscaler: '1.28' },
    { to: true, repo: upstream, commit: '7128cb795', openshift: '4.17', autoscaler: '1.28' },
  ],
};

export const toleratesMissingOptions: Switch<boolean> = {
  name: 'toleratesMissingOptions',
  component: 'autoscaler',
  values: [
    {
      value: true,
      means: 'Failed and unregistered instances are removed whether or not the provider has per-group options.',
    },
    {
      value: false,
      means:
        'A group whose provider has no per-group options is skipped when failed or unregistered instances are removed.',
    },
  ],
  changes: [
    { to: false, repo: upstream, commit: '80053f6ec', openshift: '4.15', autoscaler: '1.28' },
    { to: true, repo: upstream, commit: 'dde438e0d', openshift: '4.15', autoscaler: '1.28' },
  ],
};

export const shortfallCountsUnregistered: Switch<boolean> = {
  name: 'shortfallCountsUnregistered',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A group is short when its Nodes are fewer than its acceptable range.' },
    { value: true, means: 'A group is short when its Nodes and unregistered instances are fewer than its target.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '67d3e7ebc', autoscaler: '1.28' }],
};

export const estimateStopsAtLimits: Switch<boolean> = {
  name: 'estimateStopsAtLimits',
  component: 'autoscaler',
  values: [
    { value: false, means: "The estimate places every pod, and is cut to the group's maximum afterwards." },
    { value: true, means: "The estimate stops opening nodes at the group's and the cluster's maximum." },
  ],
  changes: [{ to: true, repo: upstream, commit: 'a947ec1f5', autoscaler: '1.28' }],
};

export const backoffIncludesItsEnd: Switch<boolean> = {
  name: 'backoffIncludesItsEnd',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A backoff is over at the instant of its end.' },
    { value: true, means: 'A backoff still holds at the instant of its end.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'cf6176f80', autoscaler: '1.29' }],
};

export const successKeepsBackoff: Switch<boolean> = {
  name: 'successKeepsBackoff',
  component: 'autoscaler',
  values: [
    { value: false, means: "A scale-up that succeeds clears the group's backoff, so the next one starts short again." },
    { value: true, means: "A group's backoff is remembered after a scale-up succeeds." },
  ],
  changes: [{ to: true, repo: upstream, commit: '447770725', autoscaler: '1.30' }],
};

export const statusIsYaml: Switch<boolean> = {
  name: 'statusIsYaml',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The status ConfigMap is text, and calls an unhealthy group backed off.' },
    { value: true, means: 'The status ConfigMap is YAML.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '11a084699', autoscaler: '1.30' }],
};

export const scanOutlivesCreateErrors: Switch<boolean> = {
  name: 'scanOutlivesCreateErrors',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Removing instances with create errors ends the scan.' },
    { value: true, means: 'The scan goes on after removing instances with create errors.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '939123cb6', autoscaler: '1.31' }],
};

export const leastWasteByDefault: Switch<boolean> = {
  name: 'leastWasteByDefault',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The default expander is random.' },
    { value: true, means: 'The default expander is least-waste.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f8a68efe6', autoscaler: '1.33' }],
};

export const systemPodsBlockForAnHour: Switch<boolean> = {
  name: 'systemPodsBlockForAnHour',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A kube-system pod with no budget keeps its Node for ever.' },
    { value: true, means: 'A kube-system pod with no budget keeps its Node until the pod is an hour old.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '696af986e', autoscaler: '1.33' }],
};

export const cordonsByDefault: Switch<boolean> = {
  name: 'cordonsByDefault',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A Node that is being removed is only tainted, by default.' },
    { value: true, means: 'A Node that is being removed is also cordoned, by default.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '741b24e8e', autoscaler: '1.34' }],
};

export const scanOutlivesScaleUp: Switch<boolean> = {
  name: 'scanOutlivesScaleUp',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A scale-up ends the scan before scale-down is looked at.' },
    { value: true, means: 'The scan goes on to scale-down after a scale-up.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '58e302cce', autoscaler: '1.34' }],
};

export const frequentLoopsByDefault: Switch<boolean> = {
  name: 'frequentLoopsByDefault',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Scans follow the scan interval alone, by default.' },
    {
      value: true,
      means: 'By default a scan also follows each scaling action, and each pod that turns unschedulable.',
    },
  ],
  changes: [{ to: true, repo: upstream, commit: '7b9a707f5', autoscaler: '1.35' }],
};

export const thresholdIsInclusive: Switch<boolean> = {
  name: 'thresholdIsInclusive',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A Node exactly at the utilisation threshold is kept.' },
    { value: true, means: 'A Node exactly at the utilisation threshold may be removed.' },
  ],
  changes: [{ to: true, repo: fork, commit: '66d2242f6', openshift: '4.22', autoscaler: '1.32' }],
};

export const timeoutUndoesScaleUp: Switch<boolean> = {
  name: 'timeoutUndoesScaleUp',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A scale-up that times out leaves the target where it is.' },
    { value: true, means: 'A scale-up that times out is taken off the target again.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'c194df422', autoscaler: '1.36' }],
};

export const upcomingNeedsRequest: Switch<boolean> = {
  name: 'upcomingNeedsRequest',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Every missing Node of a group counts as on its way.' },
    { value: true, means: 'Missing Nodes count as on their way only during a scale-up, and outside a backoff.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '251652c2e', autoscaler: '1.36' }],
};

export const removedNodeInSimulation: Switch<'stays' | 'vanishes' | 'lingers'> = {
  name: 'removedNodeInSimulation',
  component: 'autoscaler',
  values: [
    {
      value: 'stays',
      means: 'A Node whose removal is simulated stays as an empty topology domain, for this trial and the later ones.',
    },
    { value: 'vanishes', means: 'A Node whose removal is simulated is taken out, with its topology domain.' },
    { value: 'lingers', means: 'It stays, empty and tainted, while its own pods are tried, and is then taken out.' },
  ],
  changes: [
    { to: 'vanishes', repo: upstream, commit: 'ea1c308130', openshift: '4.20', autoscaler: '1.32' },
    { to: 'lingers', repo: upstream, commit: '55f5bc2199', openshift: '5.0', autoscaler: '1.32' },
  ],
};

export const estimateRevisitsNodesForSpread: Switch<boolean> = {
  name: 'estimateRevisitsNodesForSpread',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A pod that a spread by hostname keeps off the newest imagined Node gets another Node.' },
    { value: true, means: 'Such a pod is first tried on every other Node, real or imagined.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f038712a13', openshift: '4.20', autoscaler: '1.33' }],
};

export const templatesExpectCriticalDaemons: Switch<boolean> = {
  name: 'templatesExpectCriticalDaemons',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A template that is copied from a Node has only the daemon pods that are on that Node.' },
    { value: true, means: 'It also has those of system-node-critical DaemonSets that the Node still lacks.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '68c7d1a84e', autoscaler: '1.33' }],
};

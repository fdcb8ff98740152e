import type { Switch } from '../../../versions/switch';

const upstream = 'kubernetes/autoscaler';

export const limitsCountEveryNode: Switch<boolean> = {
  name: 'limitsCountEveryNode',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means:
        "Cluster-wide limits count ready, schedulable Nodes and each group's target. One group with no template fails every scale-up.",
    },
    { value: true, means: 'They count every Node, present or on its way.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f8d09a4082', autoscaler: '1.35' }],
};

export const startingNodesSpared: Switch<boolean> = {
  name: 'startingNodesSpared',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A Node that is still starting may be found unneeded.' },
    { value: true, means: 'It counts only as on its way, and is no candidate for scale-down.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '7e6762535b', autoscaler: '1.27' }],
};

export const deletedPodsNeedNoNode: Switch<boolean> = {
  name: 'deletedPodsNeedNoNode',
  component: 'autoscaler',
  values: [
    { value: false, means: 'An unschedulable pod that is being deleted still gets a Node.' },
    { value: true, means: 'It gets none.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '1b3bbdde85', autoscaler: '1.29' }],
};

export const evictedPodsCountOnce: Switch<boolean> = {
  name: 'evictedPodsCountOnce',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A terminating pod on a Node being drained counts as pending, as well as its replacement.' },
    { value: true, means: 'Only its replacement counts.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f0a9598db6', openshift: '4.18', autoscaler: '1.29' }],
};

export const wasteCountsWholePod: Switch<boolean> = {
  name: 'wasteCountsWholePod',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: "The least-waste expander and the order of packing go by the requests of a pod's ordinary containers.",
    },
    { value: true, means: 'They also count its init containers and overhead.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'ac1c7b5463', autoscaler: '1.33' }],
};

export const balancingIgnoresEbsZone: Switch<boolean> = {
  name: 'balancingIgnoresEbsZone',
  component: 'autoscaler',
  values: [
    { value: true, means: 'Balancing always ignores the label topology.ebs.csi.aws.com/zone.' },
    { value: false, means: 'That label keeps groups apart unless a flag names it.' },
  ],
  changes: [{ to: false, repo: upstream, commit: '955396e857', autoscaler: '1.27' }],
};

export const daemonPodsNeedNoNode: Switch<boolean> = {
  name: 'daemonPodsNeedNoNode',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A pending DaemonSet pod counts as needing a Node, so a very new one holds scale-down back for a scan.',
    },
    { value: true, means: 'It is left out.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'd4b812e936', autoscaler: '1.27' }],
};

export const balancingTriesSamples: Switch<boolean> = {
  name: 'balancingTriesSamples',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A similar group shares a scale-up only if its own estimate placed every pod of the chosen one.',
    },
    { value: true, means: 'It does if one of its Nodes would hold each kind of those pods.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '645fe63129', autoscaler: '1.28' }],
};

export const estimateCountsOnlyNodes: Switch<boolean> = {
  name: 'estimateCountsOnlyNodes',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Each pod that fits no new Node uses up one of the Nodes that an estimate may open.' },
    { value: true, means: 'Only a Node that it opens counts against that limit.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'ad98cb321a', autoscaler: '1.29' }],
};

export const estimateOutlivesLimit: Switch<boolean> = {
  name: 'estimateOutlivesLimit',
  component: 'autoscaler',
  values: [
    { value: false, means: 'An estimate ends at the first pod that needs a Node beyond its limit.' },
    { value: true, means: 'It goes on to fit smaller pods on the Nodes that it has opened.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '5aa6b2cb07', autoscaler: '1.30' }],
};

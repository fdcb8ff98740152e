import type { Switch } from '../../../versions/switch';

const upstream = 'kubernetes/autoscaler';

export const memoryVolumeIsNotLocal: Switch<boolean> = {
  name: 'memoryVolumeIsNotLocal',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Any emptyDir is local storage, and keeps its Node.' },
    { value: true, means: 'One with the medium Memory is not.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '946189f81b', autoscaler: '1.27' }],
};

export const knowsSafeVolumes: Switch<boolean> = {
  name: 'knowsSafeVolumes',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The annotation safe-to-evict-local-volumes is ignored.' },
    { value: true, means: 'The volumes that it names do not keep a Node.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'b663f138a4', autoscaler: '1.26' }],
};

export const utilisationCountsWholePod: Switch<boolean> = {
  name: 'utilisationCountsWholePod',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Utilisation adds up the requests of ordinary containers.' },
    { value: true, means: 'It also counts init containers, sidecars and overhead.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '54909eb9ff', autoscaler: '1.29' }],
};

export const awaitsPodCompletion: Switch<boolean> = {
  name: 'awaitsPodCompletion',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A pod annotated safe-to-evict: on-completion is treated like any other.' },
    { value: true, means: 'Its Node may be unneeded, but stays until the pod has finished.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'f2b5b0394b', autoscaler: '1.36' }],
};

export const softTaintsUpdated: Switch<'outsideCooldown' | 'withCandidates' | 'always'> = {
  name: 'softTaintsUpdated',
  component: 'autoscaler',
  values: [
    {
      value: 'outsideCooldown',
      means: 'Soft taints change only in a scan that is in no cooldown and removes no Node.',
    },
    {
      value: 'withCandidates',
      means: 'Soft taints do not change while every group is at its minimum either, so the last Nodes keep theirs.',
    },
    { value: 'always', means: 'They change in every scan that looks at scale-down.' },
  ],
  changes: [
    { to: 'withCandidates', repo: upstream, commit: '5de49a11fb', openshift: '4.17', autoscaler: '1.29' },
    { to: 'always', repo: upstream, commit: '2bbe859154', openshift: '4.16', autoscaler: '1.30' },
  ],
};

export const plansRemovalsTogether: Switch<boolean> = {
  name: 'plansRemovalsTogether',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means:
        'Each Node is tried as if all others stayed. None is removed during a drain, and none is drained while empty ones go.',
    },
    { value: true, means: 'Each trial builds on the ones before it, and empty Nodes may go during a drain.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '990cd6581c', autoscaler: '1.28' }],
};

export const knowsForeignDaemonSets: Switch<boolean> = {
  name: 'knowsForeignDaemonSets',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A pod of a DaemonSet from another API group keeps its Node, since its controller is not found.',
    },
    { value: true, means: 'It is a daemon pod like any other.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'e6f9ba110d', openshift: '4.17', autoscaler: '1.29' }],
};

export const knowsForeignStatefulSets: Switch<boolean> = {
  name: 'knowsForeignStatefulSets',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means: 'A pod of a StatefulSet from another API group keeps its Node, since its controller is not found.',
    },
    { value: true, means: 'It may be moved.' },
  ],
  changes: [{ to: true, repo: upstream, commit: 'cc3a9f5d10', openshift: '4.20', autoscaler: '1.29' }],
};

export const deletionLimitsAgree: Switch<boolean> = {
  name: 'deletionLimitsAgree',
  component: 'autoscaler',
  values: [
    {
      value: false,
      means:
        '--max-empty-bulk-delete and --max-scale-down-parallelism are separate limits, so raising one alone does nothing.',
    },
    { value: true, means: 'If only one is given, it sets both.' },
  ],
  changes: [{ to: true, repo: upstream, commit: '1e4507819a', openshift: '4.15', autoscaler: '1.26' }],
};

export const lostGroupPanics: Switch<boolean> = {
  name: 'lostGroupPanics',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A removal fails if its Node has left every node group meanwhile.' },
    { value: true, means: 'The autoscaler panics then, and so loses all its timers.' },
  ],
  changes: [
    { to: true, repo: upstream, commit: '257e66c9b4', autoscaler: '1.28' },
    { to: false, repo: upstream, commit: '476b52442b', autoscaler: '1.30' },
  ],
};

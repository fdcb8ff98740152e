import { KUBERNETES, type Switch } from '../../../versions/switch';

// Each change is named by the first release of Kubernetes that has it.

export const balanceScore: Switch<'outcome' | 'outcomeUnlessBestEffort' | 'change'> = {
  name: 'balanceScore',
  component: 'kubernetes',
  values: [
    { value: 'outcome', means: "The scheduler scores how evenly a Node's CPU and memory would be used with the pod." },
    {
      value: 'outcomeUnlessBestEffort',
      means: 'The scheduler scores the balance of CPU and memory, except for a pod that requests neither.',
    },
    { value: 'change', means: 'It scores how much the pod would improve that balance.' },
  ],
  changes: [
    { to: 'outcomeUnlessBestEffort', repo: KUBERNETES, commit: 'v1.33.0', openshift: '4.20' },
    { to: 'change', repo: KUBERNETES, commit: 'v1.36.0', openshift: '5.0' },
  ],
};

export const schedulerWording: Switch<'plain' | 'volumes' | 'taints'> = {
  name: 'schedulerWording',
  component: 'kubernetes',
  values: [
    {
      value: 'plain',
      means: 'A FailedScheduling message names each taint, and speaks of a volume node affinity conflict.',
    },
    { value: 'volumes', means: "It says instead that Nodes didn't match the PersistentVolume's node affinity." },
    {
      value: 'taints',
      means:
        'It no longer names the taints, adds "no new claims to deallocate", and calls preemption not helpful on a Node that is too small.',
    },
  ],
  changes: [
    { to: 'volumes', repo: KUBERNETES, commit: 'v1.33.0', openshift: '4.20' },
    { to: 'taints', repo: KUBERNETES, commit: 'v1.34.3', openshift: '4.21' },
  ],
};

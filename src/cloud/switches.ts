import { KUBERNETES, type Switch } from '../versions/switch';

export const longerNodeGrace: Switch<boolean> = {
  name: 'longerNodeGrace',
  component: 'kubernetes',
  values: [
    { value: false, means: 'A Node turns Unknown 40 seconds after its kubelet falls silent.' },
    { value: true, means: 'A Node turns Unknown after 50 seconds.' },
  ],
  changes: [{ to: true, repo: KUBERNETES, commit: 'f8bf6b97b8', openshift: '4.19' }],
};

export const hostedNodeGrace: Switch<boolean> = {
  name: 'hostedNodeGrace',
  component: 'hypershift',
  values: [
    { value: false, means: "A hosted cluster's Node turns Unknown after Kubernetes' default time." },
    { value: true, means: "A hosted cluster's Node turns Unknown after 50 seconds." },
  ],
  changes: [{ to: true, repo: 'openshift/hypershift', commit: '7a8312c9f3', openshift: '4.14' }],
};

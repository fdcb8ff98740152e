import type { Switch } from '../../../versions/switch';

const operator = 'openshift/cluster-autoscaler-operator';

export const operatorCopiesCapacityKeys: Switch<boolean> = {
  name: 'operatorCopiesCapacityKeys',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The operator leaves capacity annotations alone.' },
    {
      value: true,
      means:
        "When it writes a set's bounds, the operator copies its machine.openshift.io capacity annotations to the upstream keys.",
    },
  ],
  changes: [{ to: true, repo: operator, commit: 'b7cce73c', openshift: '4.16' }],
};

export const operatorDisablesSoftTaints: Switch<boolean> = {
  name: 'operatorDisablesSoftTaints',
  component: 'autoscaler',
  values: [
    { value: false, means: 'Under the operator, unneeded Nodes get a PreferNoSchedule taint.' },
    { value: true, means: 'The operator turns that taint off.' },
  ],
  changes: [{ to: true, repo: operator, commit: '08844fa4', openshift: '4.16' }],
};

export const operatorHasExpanders: Switch<boolean> = {
  name: 'operatorHasExpanders',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A ClusterAutoscaler has no expanders field.' },
    { value: true, means: 'A ClusterAutoscaler can choose expanders.' },
  ],
  changes: [{ to: true, repo: operator, commit: '9164c2b0', openshift: '4.16' }],
};

export const operatorHasScaleUpDelay: Switch<boolean> = {
  name: 'operatorHasScaleUpDelay',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A ClusterAutoscaler has no scaleUp field.' },
    { value: true, means: 'A ClusterAutoscaler can set scaleUp.newPodScaleUpDelay.' },
  ],
  changes: [{ to: true, repo: operator, commit: 'ce9388d9', openshift: '4.20' }],
};

export const operatorHasCordon: Switch<boolean> = {
  name: 'operatorHasCordon',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A ClusterAutoscaler has no cordonNodeBeforeTerminating field.' },
    { value: true, means: 'A ClusterAutoscaler can set scaleDown.cordonNodeBeforeTerminating.' },
  ],
  changes: [{ to: true, repo: operator, commit: 'dc342af6', openshift: '4.21' }],
};

export const operatorHasEnforceMinSize: Switch<boolean> = {
  name: 'operatorHasEnforceMinSize',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A ClusterAutoscaler has no enforceNodeGroupMinSize field.' },
    { value: true, means: 'A ClusterAutoscaler can set enforceNodeGroupMinSize.' },
  ],
  changes: [{ to: true, repo: operator, commit: '81bd5845', openshift: '4.23' }],
};

export const operatorHasStartupTaints: Switch<boolean> = {
  name: 'operatorHasStartupTaints',
  component: 'autoscaler',
  values: [
    { value: false, means: 'A ClusterAutoscaler has no startupTaints field.' },
    { value: true, means: 'A ClusterAutoscaler can name startup taints.' },
  ],
  changes: [{ to: true, repo: operator, commit: 'f0bc83af', openshift: '5.1' }],
};

export const operatorUsesOpenshiftProvider: Switch<boolean> = {
  name: 'operatorUsesOpenshiftProvider',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The operator runs the clusterapi provider on the Machine API group.' },
    { value: true, means: 'The operator runs the openshift provider.' },
  ],
  changes: [{ to: true, repo: operator, commit: 'f005d311', openshift: '4.23' }],
};

export const operatorIgnoresZoneId: Switch<boolean> = {
  name: 'operatorIgnoresZoneId',
  component: 'autoscaler',
  values: [
    { value: false, means: 'The label topology.k8s.aws/zone-id keeps sets in different zones from being balanced.' },
    { value: true, means: 'The operator has balancing ignore it.' },
  ],
  changes: [{ to: true, repo: operator, commit: '9e09f710', openshift: '4.17' }],
};

format: 1
title: A ClusterImagePolicy of API version v1 holds a NodePool
summary: ValidMachineConfig is False with "unsupported config type", and no machine comes.
category: bug
tickets: [CNTRLPLANE-3308, openshift/hypershift#8286]
components: [HyperShift]
about: |
  The operator knew only v1alpha1 of that kind.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
files:
  policy.yaml: |
    apiVersion: config.openshift.io/v1
    kind: ClusterImagePolicy
    metadata: { name: signed }
    spec: { scopes: [registry.example/app] }
steps:
  - say: A pool is created with an image policy.
    run: |
      oc create configmap extra --from-file=config=policy.yaml
      sim new nodepool web | yq '.spec.config = [{"name": "extra"}]' | oc create -f -
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
    within: 30s
variants:
  before:
    versions: { openshift: '4.22' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.23' }

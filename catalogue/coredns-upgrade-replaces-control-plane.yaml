format: 1
title: A new CoreDNS version replaces every control-plane Machine
summary: A change to clusterConfiguration.dns starts a rollout, though no Machine runs it.
category: bug
tickets: [kubernetes-sigs/cluster-api#9857]
components: [Cluster API]
about: |
  The controller updates the CoreDNS Deployment itself.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 1 --version v1.30.4 | oc create -f -
      sim settle
  - say: The CoreDNS image changes.
    run: |
      oc patch kcp wren --type merge -p '{"spec":{"kubeadmConfigSpec":{"clusterConfiguration":{"dns":{"imageTag":"v1.11.1"}}}}}'
      sleep 1m
  - name: no Machine is added
    expect: |-
      oc get machine -l cluster.x-k8s.io/control-plane -o name | wc -l
    equals: '1'
variants:
  before:
    title: Cluster API 1.6.3
    versions: { capi: '1.6.3' }
    breaks: [no Machine is added]
  after:
    title: Cluster API 1.6.4
    versions: { capi: '1.6.4' }

format: 1
title: A corrected configuration does not rescue a control plane's rollout
summary: The rollout picks a healthy Machine to delete, and the broken one then fails the preflight checks for ever.
category: bug
tickets: [kubernetes-sigs/cluster-api#10093, kubernetes-sigs/cluster-api#10196]
components: [Cluster API]
about: |
  In the report, a bad flag kept the new API server from starting. Here the new Node is made not ready, which fails the same conditions.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 3 --version v1.30.4 | oc create -f -
      sim settle
  - say: A rollout's first new Machine comes up broken, and the configuration is changed again.
    run: |
      oc patch kcp wren --type merge -p '{"spec":{"kubeadmConfigSpec":{"preKubeadmCommands":["wrong"]}}}'
      sleep 205; BROKEN=$(nth 4); sim node $BROKEN not-ready; sleep 2m
      oc patch kcp wren --type merge -p '{"spec":{"kubeadmConfigSpec":{"preKubeadmCommands":["right"]}}}'
  - name: the broken Machine is deleted
    expect: |-
      oc get machine $BROKEN --ignore-not-found -o name
    equals: ''
    within: 5m
variants:
  before:
    title: Cluster API 1.6.3
    versions: { capi: '1.6.3' }
    breaks: [the broken Machine is deleted]
  after:
    title: Cluster API 1.6.4
    versions: { capi: '1.6.4' }

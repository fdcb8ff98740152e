format: 1
title: A control plane reports its new version while an old Machine remains
summary: status.version leaves out a Machine that is deleting, so what waits for the upgrade starts too soon.
category: bug
tickets: [kubernetes-sigs/cluster-api#11304]
components: [Cluster API]
about: |
  A pre-drain hook holds the last old Machine here, as a slow drain would.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 1 --version v1.30.4 | oc create -f -
      sim settle
  - say: The version is raised, and the old Machine is slow to go.
    run: |
      oc annotate machine $(nth 1) pre-drain.delete.hook.machine.cluster.x-k8s.io/wait=yes
      oc patch kcp wren --type merge -p '{"spec":{"version":"v1.31.1"}}'
      sleep 6m
  - name: the old version is still reported
    expect: |-
      oc get kcp wren -o jsonpath='{.status.version}'
    equals: 'v1.30.4'
variants:
  before:
    title: Cluster API 1.8.4
    versions: { capi: '1.8.4' }
    breaks: [the old version is still reported]
  after:
    title: Cluster API 1.8.5
    versions: { capi: '1.8.5' }

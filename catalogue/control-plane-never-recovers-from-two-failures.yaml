format: 1
title: A control plane of five never recovers from two failures
summary: The first failed Machine is deleted, and the second then keeps its replacement from being made.
category: bug
tickets: [kubernetes-sigs/cluster-api#13352]
components: [Cluster API]
about: |
  The replacement needed every other Machine to be healthy, and the second remediation waits for that replacement.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 5 --version v1.30.4 | oc create -f -
      sim new healthcheck wren --timeout 1m | oc create -f -
      sim settle
  - say: Two Machines stop.
    run: |
      sim instance stop $(nth 2); sim instance stop $(nth 3); sleep 5m
  - name: etcd has five healthy voters
    expect: |-
      sim etcd | grep -c 'voter *true'
    equals: '5'
    within: 30m
variants:
  before:
    title: Cluster API 1.12
    versions: { capi: '1.12' }
    breaks: [etcd has five healthy voters]
  after:
    title: Cluster API 1.13
    versions: { capi: '1.13' }

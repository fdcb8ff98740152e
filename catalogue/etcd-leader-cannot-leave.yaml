format: 1
title: A deleted Machine that leads etcd stays while the newest Machine is down
summary: The leadership is offered to the newest Machine alone, so the hook is never lifted.
category: bug
tickets: [kubernetes-sigs/cluster-api#13848]
components: [Cluster API]
about: |
  Three other members could have taken it.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 5 --version v1.30.4 | oc create -f -
      sim settle
  - say: The newest Machine stops, and the leader is deleted.
    run: |
      sim instance stop $(nth 5); sleep 1m
      LEADER=$(nth 1); oc delete machine $LEADER --wait=false
  - name: the deleted Machine goes
    expect: |-
      oc get machine $LEADER --ignore-not-found -o name
    equals: ''
    within: 5m
variants:
  before:
    title: Cluster API 1.13
    versions: { capi: '1.13' }
    breaks: [the deleted Machine goes]
  after:
    title: Cluster API 1.14
    versions: { capi: '1.14' }

format: 1
title: Under Random, the Machine marked for deletion is spared
summary: An unhealthy Machine is deleted in place of the one with cluster.x-k8s.io/delete-machine.
category: bug
tickets: [kubernetes-sigs/cluster-api#11431]
components: [Cluster API]
about: |
  The policy Random gave both the same score, and the tie went by name. The autoscaler marks Machines in this way.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 2 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | tail -1)
  - run: |
      sim node $(oc get machine -o jsonpath='{.items[0].status.nodeRef.name}') not-ready
      oc annotate $MACHINE cluster.x-k8s.io/delete-machine=yes
      oc scale machineset web --replicas 1
  - name: the marked machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the marked machine goes]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }

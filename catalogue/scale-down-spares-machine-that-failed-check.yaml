format: 1
title: A scale-down keeps the Machine that failed its health check
summary: A healthy Machine is deleted, and the one that a health check has given up on stays.
category: bug
tickets: [kubernetes-sigs/cluster-api#10755]
components: [Cluster API]
about: |
  The delete policies looked at the Node's health alone, and a health check can fail a Machine for other reasons.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 2 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | tail -1)
      sim new healthcheck web --max-unhealthy 0 | oc create -f -
  - say: A Machine fails the check, which may not remediate. Then the set shrinks.
    run: |
      oc annotate $MACHINE cluster.x-k8s.io/remediate-machine=''
      sleep 10s
      oc scale machineset web --replicas 1
  - name: the unhealthy machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.7.3
    versions: { capi: "1.7.3" }
    breaks: [the unhealthy machine goes]
  after:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }

format: 1
title: A scale-down passes over the oldest Machine for one of unknown health
summary: A Node that is silent for a moment gets its Machine deleted, whatever the delete policy.
category: bug
tickets: [kubernetes-sigs/cluster-api#10763]
components: [Cluster API]
about: |
  A NodeHealthy condition of Unknown counted as unhealthy, though it may only mean that the Node could not be reached.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 1 | oc create -f -
      sleep 1m
      MACHINE=$(oc get machine -o name | head -1)
      oc patch machineset web --type merge -p '{"spec":{"replicas":2,"deletePolicy":"Oldest"}}'
      sleep 4m
  - say: The newer Machine's Node falls silent, and the set shrinks.
    run: |
      sim instance stop $(oc get machine --sort-by=.metadata.creationTimestamp -o jsonpath='{.items[1].metadata.name}')
      sleep 2m
      oc scale machineset web --replicas 1
  - name: the oldest machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.7.3
    versions: { capi: "1.7.3" }
    breaks: [the oldest machine goes]
  after:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }

format: 1
title: A MachineSet with a stale cache creates too many Machines
summary: After "failed waiting for machine object to be created", the set creates the same Machine again.
category: bug
tickets: [kubernetes-sigs/cluster-api#13737]
components: [Cluster API]
about: |
  A set waited ten seconds for its cache to show a new Machine, and then counted again without it.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 0 | oc create -f -
      sleep 5s
  - run: |
      sim lag capi-machineset --kind machine --by 15s --for 1m
      oc scale machineset web --replicas 1
  - name: there is never a second machine
    expect: oc get machine -o json | jq '.items | length <= 1'
    equals: "true"
    throughout: 1m
variants:
  before:
    title: Cluster API 1.13
    versions: { capi: "1.13" }
    breaks: [there is never a second machine]
  after:
    title: Cluster API 1.14
    versions: { capi: "1.14" }

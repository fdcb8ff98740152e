format: 1
title: A Machine that is deleted at once leaves its AWSMachine behind
summary: The Machine has no finalizer yet, so it vanishes and nothing cleans up after it.
category: bug
tickets: [kubernetes-sigs/cluster-api#8463]
components: [Cluster API]
about: |
  The Machine controller added the finalizer. When it was behind, a quick scale-down came first.
cluster: cluster-api
steps:
  - say: The Machine controller is busy while a set grows and shrinks.
    run: |
      sim hold capi-machine
      sim new machineset web --replicas 1 | oc create -f -
      sleep 5s
      oc scale machineset web --replicas 0
      sleep 5s
      sim resume capi-machine
  - name: no AWSMachine is left
    expect: oc get awsmachine -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.4
    versions: { capi: "1.4" }
    breaks: [no AWSMachine is left]
  after:
    title: Cluster API 1.5
    versions: { capi: "1.5" }

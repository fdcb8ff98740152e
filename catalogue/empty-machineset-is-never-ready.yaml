format: 1
title: A MachineSet that was scaled to zero is never Ready
summary: MachinesReady stays False for a Machine that is long gone.
category: bug
tickets: [kubernetes-sigs/cluster-api#12535]
components: [Cluster API]
about: |
  With no Machines to sum up, the v1beta1 condition was left as it last stood.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machineset web --replicas 1 | oc create -f -
      sleep 4m
  - run: |
      oc scale machineset web --replicas 0
      sleep 2m
  - name: the set is ready
    expect: oc get machinesets.v1beta1.cluster.x-k8s.io web -o jsonpath='{.status.conditions[?(@.type=="Ready")].status}'
    equals: "True"
variants:
  before:
    title: Cluster API 1.10
    versions: { capi: "1.10" }
    breaks: [the set is ready]
  after:
    title: Cluster API 1.11
    versions: { capi: "1.11" }

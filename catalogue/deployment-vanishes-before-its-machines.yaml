format: 1
title: A deleted MachineDeployment vanishes while its Machines still run
summary: oc delete returns at once, though the instances are still there.
category: bug
tickets: [kubernetes-sigs/cluster-api#11174]
components: [Cluster API]
about: |
  Deployments and sets had no finalizer, so the garbage collector took their Machines afterwards.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
  - run: oc delete machinedeployment web
  - name: no machine outlives it
    expect: oc get machine -o name | wc -l
    equals: "0"
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [no machine outlives it]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }

format: 1
title: A new nodeDrainTimeout does not free a stuck Machine
summary: Setting the timeout on the MachineDeployment never reaches the Machine that is already deleting.
category: bug
tickets: [kubernetes-sigs/cluster-api#10589]
components: [Cluster API]
about: |
  A MachineSet skipped its deleting Machines when it passed on changed fields.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new workload app | oc create -f -
      sim new budget app --min-available 1 | oc create -f -
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      oc scale machinedeployment web --replicas 0
      sleep 40s
  - say: A budget blocks the drain, so a timeout is set.
    run: oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"nodeDrainTimeout":"30s"}}}}'
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 90s
variants:
  before:
    title: Cluster API 1.7
    versions: { capi: "1.7" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.8
    versions: { capi: "1.8" }

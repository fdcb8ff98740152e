format: 1
title: A Machine stays UpToDate after its deployment's template changes
summary: Nothing wakes the MachineSet, which writes that condition.
category: bug
tickets: [kubernetes-sigs/cluster-api#11448]
components: [Cluster API]
about: |
  A set read its deployment, but did not watch it.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      oc patch machinedeployment web --type merge -p '{"spec":{"paused":true}}'
      sleep 5s
  - run: |
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
  - name: the machine is not up to date
    expect: oc get $MACHINE -o jsonpath='{.status.v1beta2.conditions[?(@.type=="UpToDate")].status}'
    equals: "False"
    within: 5s
variants:
  before:
    title: Cluster API 1.9, before the fix
    versions: { capi: "1.9" }
    switches: { setsWatchDeployment: false }
    breaks: [the machine is not up to date]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }

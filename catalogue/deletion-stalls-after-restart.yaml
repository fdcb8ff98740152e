format: 1
title: After a controller restart, a Machine stays Deleting for ten minutes
summary: Its instance is gone, but the Machine waits for the next resync.
category: bug
tickets: [kubernetes-sigs/cluster-api#10041]
components: [Cluster API]
about: |
  Only a Machine that was not deleting made the controller watch infrastructure objects.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
  - say: The controller restarts while the only Machine loses its instance.
    run: |
      oc scale machinedeployment web --replicas 0
      sleep 5s
      sim restart capi-machine
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 3m
variants:
  before:
    title: Cluster API 1.6.1
    versions: { capi: "1.6.1" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.6.2
    versions: { capi: "1.6.2" }

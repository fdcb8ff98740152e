format: 1
title: A Machine with remediate-machine waits behind newer ones
summary: Under maxInFlight, the Machine that someone asked to have replaced is not the first to go.
category: bug
tickets: [kubernetes-sigs/cluster-api#11495]
components: [Cluster API]
about: |
  A MachineSet took its unhealthy Machines newest first, whoever had asked.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 1m
      MACHINE=$(oc get machine -o name | head -1)
      oc scale machinedeployment web --replicas 2
      sleep 4m
      oc patch machinedeployment web --type merge -p '{"spec":{"strategy":{"remediation":{"maxInFlight":0}}}}'
      sim new healthcheck web --timeout 1m | oc create -f -
  - say: Both Machines are unhealthy, and the older is annotated. Then one remediation is allowed.
    run: |
      for node in $(oc get machine -o jsonpath='{.items[*].status.nodeRef.name}'); do sim node $node not-ready; done
      oc annotate $MACHINE cluster.x-k8s.io/remediate-machine=''
      sleep 75s
      oc patch machinedeployment web --type merge -p '{"spec":{"strategy":{"remediation":{"maxInFlight":1}}}}'
      sleep 5s
  - name: the annotated machine is first
    expect: oc get $MACHINE -o jsonpath='{.status.phase}'
    equals: "Deleting"
variants:
  before:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
    breaks: [the annotated machine is first]
  after:
    title: Cluster API 1.10
    versions: { capi: "1.10" }

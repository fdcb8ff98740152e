format: 1
title: More Machines are remediated at once than maxInFlight allows
summary: With maxInFlight 1, every unhealthy Machine is deleted within a second.
category: bug
tickets: [kubernetes-sigs/cluster-api#11465]
components: [Cluster API]
about: |
  A MachineSet counted the deleting Machines whose OwnerRemediated was True. The health check set that back to False.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 2 | oc create -f -
      sleep 4m
      oc patch machinedeployment web --type merge -p '{"spec":{"strategy":{"remediation":{"maxInFlight":1}}}}'
      sim new healthcheck web --timeout 1m | oc create -f -
  - say: Both Nodes fail.
    run: |
      for node in $(oc get machine -o jsonpath='{.items[*].status.nodeRef.name}'); do sim node $node not-ready; done
      sleep 75s
  - name: one machine is deleting
    expect: oc get machine -o json | jq '[.items[] | select(.metadata.deletionTimestamp)] | length'
    equals: "1"
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [one machine is deleting]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }

format: 1
title: A rollout deletes unavailable old Machines though no new one works
summary: The old Nodes are not ready, the new ones never join, and the old Machines are deleted all the same.
category: bug
tickets: [kubernetes-sigs/cluster-api#13020]
components: [Cluster API]
about: |
  The first rollout planner did not count the new set's unavailable Machines against what it may delete.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 2 | oc create -f -
      sleep 4m
      OLD=$(oc get machine -o name)
  - say: Both Nodes fail, and a rollout starts. Its first Machine is still booting.
    run: |
      for node in $(oc get $OLD -o jsonpath='{.items[*].status.nodeRef.name}'); do sim node $node not-ready; done
      sleep 10s
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
      sleep 2m
  - name: both old machines are kept
    expect: oc get $OLD --ignore-not-found -o name | wc -l
    equals: "2"
variants:
  before:
    title: Cluster API 1.12.0-beta.1
    versions: { capi: "1.12.0-beta.1" }
    breaks: [both old machines are kept]
  after:
    title: Cluster API 1.12
    versions: { capi: "1.12" }

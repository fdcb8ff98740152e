format: 1
title: A Machine that has recovered is still remediated
summary: Its Node is Ready again, but the MachineSet deletes it when its turn comes.
category: bug
tickets: [kubernetes-sigs/cluster-api#11382]
components: [Cluster API]
about: |
  The set acted on OwnerRemediated alone, and nothing took that condition back.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      NODE=$(oc get $MACHINE -o jsonpath='{.status.nodeRef.name}')
      sim new healthcheck web --timeout 1m | oc create -f -
  - say: The Node fails and recovers while the set is paused.
    run: |
      oc annotate machineset --all cluster.x-k8s.io/paused=true
      sim node $NODE not-ready --for 90s
      sleep 2m
      oc annotate machineset --all cluster.x-k8s.io/paused-
      sleep 1m
  - name: the machine stays
    expect: oc get $MACHINE --ignore-not-found -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the machine stays]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }

format: 1
title: A scale-up that keeps failing stops all scale-down
summary: Empty Nodes stay for as long as a pending pod makes each scale-up fail.
about: |
  A scan ended after any attempt to scale up. Here a group with no template fails each attempt.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8313]
cluster: cluster-api
platform: gcp
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sim new machinedeployment sick --replicas 1 | oc create -f -
      oc annotate machinedeployment sick $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim node $(oc get machine -l cluster.x-k8s.io/deployment-name=sick -o jsonpath='{.items[0].status.nodeRef.name}') not-ready
      sleep 16m
      sim new workload app -n default --cpu 64 | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.33" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.34" }

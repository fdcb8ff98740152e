format: 1
title: Pods wait for Nodes that are not coming
summary: No group is scaled up, because pending pods are placed on the missing Nodes of a broken group.
about: |
  Every missing Node counted as on its way, even with no scale-up under way, or in a backoff.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9360]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim fail join --instance-type r5.large
      sim new machinedeployment broken --replicas 1 --instance-type r5.large | oc create -f -
      oc annotate machinedeployment broken $SIZE-min-size=1 $SIZE-max-size=1
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.35" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.36" }

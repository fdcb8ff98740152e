format: 1
title: The autoscaler panics if a group stops autoscaling during a removal
summary: After "nil pointer dereference" it starts again, and other unneeded Nodes wait their whole time anew.
category: bug
tickets: [kubernetes/autoscaler#6485]
components: [Autoscaler, Cluster API]
about: |
  A removal looked up its Node's group again, and did not allow for there being none.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sleep 1m
      oc annotate node -l '!node-role.kubernetes.io/control-plane' delay-deletion.cluster-autoscaler.kubernetes.io/backup=true
      sim autoscaler --scale-down-unneeded-time=3m
      sleep 2m
      sim new machinedeployment api --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment api $SIZE-min-size=0 $SIZE-max-size=2
      sleep 90s
  - say: While the Node of web waits to be removed, web loses its bounds.
    run: |
      oc annotate machinedeployment web $SIZE-min-size- $SIZE-max-size-
  - name: api shrinks on time
    expect: oc get machinedeployment api -o jsonpath='{.spec.replicas}'
    equals: '0'
    within: 3m
variants:
  before:
    versions: { autoscaler: '1.29' }
    breaks: [api shrinks on time]
  after:
    versions: { autoscaler: '1.30' }

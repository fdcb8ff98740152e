format: 1
title: Raising max-empty-bulk-delete does nothing
summary: Empty Nodes still go ten at a time.
category: bug
tickets: [kubernetes/autoscaler#5890]
components: [Autoscaler, Cluster API]
about: |
  The removals were cut to that flag, and then again to `--max-scale-down-parallelism`, which is 10 by default.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 12 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=12
      sleep 1m
  - say: Twelve Nodes are empty, and twenty may go at once.
    run: |
      sim autoscaler --max-empty-bulk-delete=20 --scale-down-unneeded-time=0s --scan-interval=1m
      sleep 80s
  - name: all go in the first scan
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: '0'
variants:
  before:
    versions: { autoscaler: '1.27.2' }
    breaks: [all go in the first scan]
  after:
    versions: { autoscaler: '1.27' }

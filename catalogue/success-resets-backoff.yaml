format: 1
title: One success resets the backoff of a failing group
summary: A group that keeps failing is retried after the shortest backoff, if any scale-up succeeded in between.
about: |
  A scale-up that succeeded erased the group's backoff, so the next one was not doubled.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5756]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler --initial-node-group-backoff-duration=1m
      sleep 15s
      sim write autoscaler --nth 1 --fail
      sim new workload app -n default --cpu 1 | oc create -f -
      sleep 150s
      sim write autoscaler --nth 1 --fail
      oc scale deployment app --replicas 2
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    throughout: 110s
variants:
  before:
    versions: { autoscaler: "1.29" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.30" }

format: 1
title: A scale-up that timed out is never taken back
summary: A group that grew from zero keeps its raised replicas, though no Machine ever came.
about: |
  A timeout only backed the group off. With no Machine to remove and no Node to compare with, nothing lowered the
  target.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9132]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sleep 5s
      sim hold capi-machineset
      sim autoscaler --max-node-provision-time=30s
      sim new workload app -n default --cpu 1 | oc create -f -
      sleep 20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "0"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.35" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.36" }

format: 1
title: A pod below the priority cutoff gets a Node
summary: The autoscaler scales up for an expendable pod if its preemptionPolicy is Never.
about: |
  That policy says whether a pod may evict others. The autoscaler read it as if the pod could not be evicted.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8314]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
files:
  filler.yaml: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: { name: filler }
    value: -100
    preemptionPolicy: Never
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      oc create -f filler.yaml
      sim autoscaler
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.priorityClassName = "filler"' | oc create -f -
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "0"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.33.0" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.34" }

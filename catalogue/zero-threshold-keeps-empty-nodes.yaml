format: 1
title: A utilisation threshold of 0 keeps even empty Nodes
summary: With scale-down-utilization-threshold=0, no Node is ever removed.
about: |
  A Node had to be below the threshold, and none can be below 0.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8975]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim autoscaler --scale-down-unneeded-time=20s --scale-down-utilization-threshold=0 --ignore-daemonsets-utilization
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.34.0" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.36" }

format: 1
title: A startup taint stops scale-up
summary: A group whose Nodes start with a startup-taint.cluster-autoscaler.kubernetes.io taint never grows.
about: |
  Only the prefix `ignore-taint` marked a taint as passing, so this one stayed on the template and repelled the pod.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6132]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      oc annotate machinedeployment web capacity.cluster-autoscaler.kubernetes.io/taints=startup-taint.cluster-autoscaler.kubernetes.io/booting:NoSchedule
      sim autoscaler
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.28" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.29" }

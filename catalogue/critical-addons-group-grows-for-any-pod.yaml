format: 1
title: A CriticalAddonsOnly group grows for ordinary pods
summary: The autoscaler adds Nodes with the CriticalAddonsOnly taint for pods that cannot run on them.
about: |
  That taint was taken off every template, as a leftover of the rescheduler.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5838]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      oc annotate machinedeployment web capacity.cluster-autoscaler.kubernetes.io/taints=CriticalAddonsOnly=true:NoSchedule
      sim autoscaler
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "0"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.27" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.28" }

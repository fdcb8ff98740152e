format: 1
title: A pod that is being deleted gets a Node
summary: The autoscaler scales up for a Terminating pod that a finalizer holds.
about: |
  Every pod marked Unschedulable counted, even with a deletion timestamp.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6056]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim new workload app -n default --cpu 1 | oc create -f -
      sleep 5s
      oc patch $(oc get pod -l app=app -o name) --type=merge -p '{"metadata":{"finalizers":["example.com/hold"]}}'
      oc scale deployment app --replicas 0
      sim autoscaler
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "0"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.28" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.29" }

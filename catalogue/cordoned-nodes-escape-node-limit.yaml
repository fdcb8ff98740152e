format: 1
title: The cluster grows past max-nodes-total
summary: Cordoned and unready Nodes do not count towards the limit on Nodes, so the autoscaler exceeds it.
about: |
  Scale-up held only the ready, schedulable Nodes, and those on their way, against the limit.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8835]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      oc cordon $(oc get machine -l cluster.x-k8s.io/deployment-name=web -o jsonpath='{.items[0].status.nodeRef.name}')
      sim autoscaler --max-nodes-total=2
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.34" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.35" }

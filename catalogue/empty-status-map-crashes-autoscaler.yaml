format: 1
title: An empty status ConfigMap crashes the autoscaler
summary: It panics with "assignment to entry in nil map" at every start, and nothing scales.
category: bug
tickets: [kubernetes/autoscaler#5752]
components: [Autoscaler, Cluster API]
about: |
  The status was written into the data of the ConfigMap, which one that was made beforehand may lack.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
  - say: The ConfigMap is there before the autoscaler starts.
    run: |
      oc create configmap cluster-autoscaler-status -n kube-system
      sim new workload app -n default --cpu 1 | oc create -f -
      sim autoscaler
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: '1'
    within: 1m
variants:
  before:
    versions: { autoscaler: '1.27' }
    breaks: [web grows]
  after:
    versions: { autoscaler: '1.28' }

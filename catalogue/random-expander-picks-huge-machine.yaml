format: 1
title: The default expander picks a needlessly large machine
summary: A small pod gets a Node of the largest group, by chance.
about: |
  The default expander was `random`. It is now `least-waste`.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#7631]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim new machinedeployment xl --replicas 0 --instance-type m5.24xlarge | oc create -f -
      oc annotate machinedeployment xl $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.32" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.33" }

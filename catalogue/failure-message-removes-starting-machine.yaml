format: 1
title: A passing failure message makes the autoscaler remove a new Machine
summary: The Machine is not Failed, but the scale-up is given up and the group is backed off.
category: bug
tickets: [kubernetes/autoscaler#10001]
components: [Autoscaler, Cluster API]
about: |
  A `failureMessage` alone counted as failure, though from Cluster API 1.11 it is no longer final.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim fail join
      sim new workload app -n default --cpu 1 | oc create -f -
      sim autoscaler
      sleep 30s
  - say: While the Machine starts, its provider reports an error.
    run: |
      oc patch $(oc get awsmachine -o name) --subresource status --type merge -p '{"status":{"failureMessage":"request timed out"}}'
  - name: web keeps its Machine
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: '1'
    throughout: 1m
variants:
  before:
    versions: { autoscaler: '1.36', capi: '1.12' }
    breaks: [web keeps its Machine]
  after:
    versions: { autoscaler: '1.37', capi: '1.12' }

format: 1
title: A kube-system pod keeps its Node for ever
summary: Scale-down is blocked by a "non-daemonset, non-mirrored, non-pdb-assigned kube-system pod".
about: |
  Such a pod could never be moved. Now it can, once it is an hour old.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#7914]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim new workload app -n kube-system --cpu 100m --replicas 2 | oc create -f -
      sleep 61m
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.32" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.33" }

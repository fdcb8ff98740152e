format: 1
title: A group whose minimum equals its maximum is ignored
summary: A group above its maximum is never scaled down if its two bounds are the same.
about: |
  The provider took equal bounds to mean that the group is not autoscaled.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6628]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=1
      sleep 1m
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.29" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.30" }

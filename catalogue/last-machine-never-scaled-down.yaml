format: 1
title: A group never scales down to zero
summary: The last Node is tainted and its Machine is marked, but the replicas stay at 1.
about: |
  The provider patched the scale with a type that leaves out a count of 0, so that patch changed nothing.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8412]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sleep 1m
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "0"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.33.0" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.34" }

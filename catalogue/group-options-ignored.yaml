format: 1
title: A group's own scale-down time is ignored
summary: The autoscaling-options annotations of a MachineDeployment have no effect.
about: |
  The provider had no options for single groups, so the flags applied to all.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6743]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      oc annotate machinedeployment web cluster.x-k8s.io/autoscaling-options-scaledownunneededtime=20s
      sim autoscaler
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.30" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.31" }

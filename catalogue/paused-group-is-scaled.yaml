format: 1
title: The autoscaler resizes a paused group
summary: The replicas of a paused MachineDeployment are changed, though nothing acts on them.
about: |
  The provider did not look at `cluster.x-k8s.io/paused`. It drained Nodes and lowered the replicas while no Machine
  could be deleted.
category: bug
components: [Autoscaler, Cluster API]
tickets: [OCPBUGS-78152]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      oc annotate machinedeployment web cluster.x-k8s.io/paused=true
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "2"
    throughout: 1m
variants:
  before:
    versions: { openshift: "4.21.0" }
    breaks: [web keeps its size]
  after:
    versions: { openshift: "4.21" }

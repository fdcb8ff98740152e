format: 1
title: Draining a Node triggers a scale-up
summary: While a Node is scaled down, the autoscaler adds another for a pod that is slow to terminate.
about: |
  The pods of a Node being drained were counted as pending, even those whose replacements already ran elsewhere. Until
  this provider could tell which Nodes are gone, such pods were put on a stand-in for the drained Node. No release
  lies between the two changes.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6725]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim new workload app -n default --cpu 800m --replicas 2 | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s --scale-down-utilization-threshold=0.7
      sleep 90s
  - name: nothing is scaled up
    expect: oc get events -n kube-system --field-selector reason=ScaledUpGroup -o name
    equals: ""
variants:
  before:
    versions: { autoscaler: "1.30.0" }
    switches: { providerKnowsDeletedNodes: true }
    breaks: [nothing is scaled up]
  after:
    versions: { autoscaler: "1.31" }

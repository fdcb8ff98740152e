format: 1
title: An empty group never grows for a pod with a node selector
summary: A pod that selects a label stays Pending, though the labels annotation of a group at 0 replicas has it.
about: |
  The provider had no way to learn the labels or taints of a group with no Node.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5382]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      oc annotate machinedeployment web capacity.cluster-autoscaler.kubernetes.io/labels=team=maps
      sim autoscaler
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.nodeSelector = {"team": "maps"}' | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.26" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.27" }

format: 1
title: An empty arm64 group is taken for amd64
summary: A pod that selects arm64 stays Pending, though the labels annotation of the group says arm64.
about: |
  The provider laid its default labels over the group's own, so `kubernetes.io/arch` was always amd64.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5697]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m6g.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      oc annotate machinedeployment web capacity.cluster-autoscaler.kubernetes.io/labels=kubernetes.io/arch=arm64
      sim autoscaler
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.nodeSelector = {"kubernetes.io/arch": "arm64"}' | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.27" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.28" }

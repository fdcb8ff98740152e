format: 1
title: An empty group's architecture is not read from its template
summary: A pod that selects arm64 stays Pending, though the machine template reports that architecture.
about: |
  The provider did not read an infrastructure template's `status.nodeInfo`.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8345]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m6g.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.nodeSelector = {"kubernetes.io/arch": "arm64"}' | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.34" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.35" }

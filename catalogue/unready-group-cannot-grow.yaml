format: 1
title: A group with no ready Node cannot grow
summary: "Every scale-up fails with \"could not compute total resources: No node info for\", and pods stay Pending."
about: |
  Only ready, schedulable Nodes could serve as the example for their group. A group with none, and no known capacity,
  had no template.
category: bug
components: [Autoscaler, Cluster API]
tickets: [autoscaler issue 8380, OCPBUGS-57131]
cluster: cluster-api
platform: gcp
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment sick --replicas 1 | oc create -f -
      oc annotate machinedeployment sick $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim node $(oc get machine -l cluster.x-k8s.io/deployment-name=sick -o jsonpath='{.items[0].status.nodeRef.name}') not-ready
      sleep 16m
      sim autoscaler
      sim new workload app -n default --cpu 500m | oc create -f -
  - name: sick grows
    expect: oc get machinedeployment sick -o jsonpath='{.spec.replicas}'
    equals: "2"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.34" }
    breaks: [sick grows]
  after:
    versions: { autoscaler: "1.35" }

format: 1
title: An empty group never grows for a pod that requests disk
summary: "A pod that requests ephemeral-storage triggers no scale-up from zero: \"Insufficient ephemeral-storage\"."
about: |
  The Node imagined for an empty group had no ephemeral storage, and no annotation could give it any.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5416]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      oc annotate machinedeployment web capacity.cluster-autoscaler.kubernetes.io/ephemeral-disk=100Gi
      sim autoscaler
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.containers[0].resources.requests["ephemeral-storage"] = "1Gi"' | oc create -f -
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

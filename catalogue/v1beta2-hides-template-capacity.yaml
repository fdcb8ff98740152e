format: 1
title: Scale from zero stops after an upgrade to Cluster API 1.11
summary: A group at 0 replicas is no longer scaled up, though its machine template has status.capacity.
about: |
  A v1beta2 `infrastructureRef` has an `apiGroup` and no `apiVersion`, so the provider found no template.
  `CAPI_VERSION=v1beta1` avoids it.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8410]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { capi: "1.11", autoscaler: "1.33.0" }
    breaks: [web grows]
  after:
    versions: { capi: "1.11", autoscaler: "1.34" }

format: 1
title: An arm64 cluster cannot scale from zero
summary: Pods that require arm64 stay Pending, because every empty group is assumed to be amd64.
about: |
  The default architecture of an imagined Node was fixed. `CAPI_SCALE_ZERO_DEFAULT_ARCH` now sets it.
category: bug
components: [Autoscaler, Cluster API]
tickets: [OCPBUGS-18137]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m6g.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      oc get deployment cluster-autoscaler -n kube-system -o yaml |
        yq '.spec.template.spec.containers[0].env += [{"name": "CAPI_SCALE_ZERO_DEFAULT_ARCH", "value": "arm64"}]' | oc replace -f -
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.nodeSelector = {"kubernetes.io/arch": "arm64"}' | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.28" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.29" }
